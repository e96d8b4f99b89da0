import re
from pathlib import Path
from urllib.parse import urljoin

from django.contrib.staticfiles import finders
from django.templatetags.static import static

STYLESHEET = "css/tabletop.css"


def test_the_stylesheet_names_each_file_by_its_present_hash():
    """When this fails, copy the ?v= that it expects into the stylesheet."""
    written = re.findall(r'url\("?([^")]+)', Path(finders.find(STYLESHEET)).read_text())
    addresses = [urljoin(static(STYLESHEET), url) for url in written]
    names = [urljoin(STYLESHEET, url.partition("?")[0]) for url in written]
    assert names
    assert all(map(finders.find, names))
    assert addresses == [static(name) for name in names]


def test_only_an_address_with_the_present_hash_is_kept_for_a_year(client, db):
    address = static("icon.svg")
    assert "immutable" in client.head(address)["Cache-Control"]
    assert "immutable" not in client.head(f"{address}0")["Cache-Control"]
