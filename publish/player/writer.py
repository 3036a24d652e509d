"""The file of an HTML output. Every command imports this, so the page waits until it is needed."""

from ..job import Content, Job


def contents(job: Job) -> list[Content]:
    from .page import playable_page

    return [Content([playable_page(job.pack.title, job.numbered(), job.options).encode()])]
