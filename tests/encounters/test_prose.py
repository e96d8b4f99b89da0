import pytest

from encounters.prose import render


def test_it_reads_as_forum_writers_type():
    assert render("*a* **b** ~~c~~\nd\n\n    indented") == (
        "<p><em>a</em> <strong>b</strong> <s>c</s><br>\nd</p>\n<p>indented</p>\n"
    )


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "[a](javascript:alert(1))",
        "[a](JaVaScRiPt&#58;alert(1))",
        "[a](data:text/html,x)",
        "[a](/accounts/logout/)",
        "[a](//example.org)",
        "[OOC]: https://example.org",
    ],
)
def test_markup_and_unsafe_links_stay_text(text):
    inside = render(text).strip().removeprefix("<p>").removesuffix("</p>")
    assert inside
    assert "<" not in inside


def test_a_link_sends_no_referrer_and_an_image_loads_nothing():
    assert render("![map](https://example.org/a.png)") == (
        '<p>!<a href="https://example.org/a.png" rel="nofollow ugc noopener noreferrer">'
        "map</a></p>\n"
    )


def test_headings_rank_below_a_rounds():
    assert render("# One\nTwo\n---") == "<h4>One</h4>\n<h4>Two</h4>\n"
