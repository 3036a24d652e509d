"""The user's own picture for the front of a cover."""

import io
import warnings
from typing import BinaryIO

from PIL import Image, ImageCms, ImageOps

from ....model.paper import INCH
from ....model.paths import file_errors
from ....solver.errors import InputError, blaming
from .design import Area, Design

_DOTS = 300  # to the inch
_UNNOTICED_CUT = 0.1
_SRGB = ImageCms.createProfile("sRGB")  # the rest of the cover is RGB with no profile, which printers take as this
_INTENT, _FLAGS = ImageCms.Intent.RELATIVE_COLORIMETRIC, ImageCms.Flags.BLACKPOINTCOMPENSATION


@blaming("print", "cover_image")
def load(design: Design) -> Image.Image:
    """Upright, in sRGB or in bare inks, and with any transparency filled in, which printers refuse."""
    path = design.sheet.options.cover_image or ""
    with file_errors(path, "read the cover image"), open(path, "rb") as file, warnings.catch_warnings(action="ignore"):
        warnings.simplefilter("error", Image.DecompressionBombWarning)  # the others are about damaged metadata
        try:
            return _flattened(file, design)
        except (Image.DecompressionBombError, Image.DecompressionBombWarning):
            raise InputError(f"the cover image {path} has more than {Image.MAX_IMAGE_PIXELS:,} pixels") from None
        except (OSError, SyntaxError, ValueError):
            raise InputError(f"the cover image {path} is damaged, or is not a JPEG or a PNG") from None


def _flattened(file: BinaryIO, design: Design) -> Image.Image:
    image = ImageOps.exif_transpose(Image.open(file, formats=("JPEG", "PNG")))
    profile, path = image.info.get("icc_profile"), design.sheet.options.cover_image
    if image.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip
        image = image.point(lambda grey: grey / 257).convert("L")
    opacity = image.convert("RGBA").getchannel("A") if image.has_transparency_data else None
    image = image.convert({"CMYK": "CMYK", "L": "L", "LA": "L", "1": "L"}.get(image.mode, "RGB"))
    if profile:
        try:
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), _SRGB, _INTENT, "RGB", flags=_FLAGS) or image
        except ImageCms.PyCMSError:
            design.notes.append(f"the colour profile in {path} is damaged or unsuited, so its colours may be off")
    if image.mode == "CMYK":
        return image
    flat = Image.new("RGB", image.size, design.palette.ground)
    flat.paste(image, mask=opacity)
    return flat


def place(design: Design, area: Area) -> None:
    """Cut to fill `area`, with a note if much is cut off or it has too few pixels."""
    path, image, notes = design.sheet.options.cover_image, load(design), design.notes
    wanted = [round(side / INCH * _DOTS) + 1 for side in (area.width, area.height)]
    across, down = image.width / wanted[0], image.height / wanted[1]
    share = min(across, down, 1)
    cut, jpeg = ImageOps.fit(image, (max(round(wanted[0] * share), 1), max(round(wanted[1] * share), 1))), io.BytesIO()
    cut.save(jpeg, "JPEG", quality=95, subsampling=0)
    design.canvas.pdf.image(jpeg, *area)
    pixels, lost = f"{wanted[0]} x {wanted[1]} pixels", 1 - min(across, down) / max(across, down)
    if lost > _UNNOTICED_CUT:
        whole = "; `cover_art=full` gives it the whole front" * (design.sheet.options.cover_art == "window")
        side = "width" if across > down else "height"
        notes.append(f"{lost:.0%} of the {side} of {path} is cut off, to fill a place of {pixels}{whole}")
    if share < 1:
        notes.append(f"{path} prints at {int(share * _DOTS)} dots an inch; KDP's {_DOTS} needs {pixels}")
