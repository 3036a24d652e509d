<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ words.language }}">
<id>{{ url }}</id>
<title>{{ title }}</title>
<author><name>{{ options.author or title }}</name></author>
<updated>{{ items[-1].puzzle.date if items else "1970-01-01" }}T00:00:00Z</updated>
<link href="{{ url }}"/>
<link rel="self" type="application/atom+xml" href="{{ url }}feed.xml"/>
{#- An entry's id follows from its day and its puzzle, and so outlasts a change of title or address. #}
{%- for puzzle in items[-100:] | reverse | map(attribute="puzzle") %}
<entry>
  <id>{{ uuid.uuid5(uuid.NAMESPACE_OID, "hitori " ~ puzzle.date ~ " " ~ puzzle.id).urn }}</id>
  <title>{{ words.date(puzzle.date) }} · {{ rating_label(puzzle, words) }}</title>
  <published>{{ puzzle.date }}T00:00:00Z</published>
  <updated>{{ puzzle.date }}T00:00:00Z</updated>
  <link type="text/html" href="{{ url }}{{ puzzle.date }}.html"/>
  <link rel="related" type="application/pdf" href="{{ url }}{{ puzzle.date }}.pdf"/>
  <summary>{{ words("short_twins") }} {{ words("short_neighbours") }} {{ words("short_connected") }}</summary>
</entry>
{%- endfor %}
</feed>
