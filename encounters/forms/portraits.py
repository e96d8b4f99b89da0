import io
from typing import Any

from django import forms
from django.core.files.base import ContentFile
from django.core.files.uploadedfile import UploadedFile
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from encounters.models.fields import new_key

MOST_BYTES = 8 * 1024 * 1024
MOST_PIXELS = 50_000_000
SIDE = 192
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


class PortraitField(forms.FileField):
    """Cleans to a small square WebP. It is drawn afresh, so no metadata comes with it."""

    widget = forms.FileInput(attrs={"accept": "image/jpeg,image/png,image/webp,image/gif"})

    def to_python(self, data: Any) -> Any:
        upload = super().to_python(data)
        if not isinstance(upload, UploadedFile):
            return upload
        if (upload.size or 0) > MOST_BYTES:
            raise forms.ValidationError("That picture is over 8 MB.")
        try:
            return ContentFile(_redrawn(upload), name=f"{new_key()}.webp")
        except Image.DecompressionBombError:
            raise forms.ValidationError("That picture is over 50 megapixels.") from None
        except UnidentifiedImageError:
            raise forms.ValidationError(
                "That file isn't a JPEG, PNG, WebP or GIF picture. Save it as one of those."
            ) from None
        except (OSError, ValueError, SyntaxError):
            raise forms.ValidationError("That picture is damaged or cut short.") from None


def _redrawn(upload: UploadedFile) -> bytes:
    with Image.open(upload, formats=FORMATS) as picture:
        if picture.width * picture.height > MOST_PIXELS:
            raise Image.DecompressionBombError
        picture.draft("RGB", (SIDE * 2, SIDE * 2))
        _turn_upright(picture)
        # Pillow would clip 16-bit greys to white, and not scale them.
        is_deep = picture.mode == "I;16"
        upright = (picture.point(lambda grey: grey / 257) if is_deep else picture).convert("RGBA")
    # Faces are usually above the middle.
    square = ImageOps.fit(upright, (SIDE, SIDE), centering=(0.5, 0.3))
    square.info.clear()
    saved = io.BytesIO()
    square.save(saved, "WEBP", quality=85)
    return saved.getvalue()


def _turn_upright(picture: Image.Image) -> None:
    # Pillow writes the other tags back afterwards, and fails on one that a camera got wrong.
    tags = picture.getexif()
    for tag in set(tags) - {ExifTags.Base.Orientation}:
        del tags[tag]
    ImageOps.exif_transpose(picture, in_place=True)
