from encounters.live import announce, stream_url


def test_a_browser_hears_an_announcement(new_page):
    page = new_page()
    page.goto("/accounts/login/")
    page.evaluate(
        """url => new Promise((opened) => {
            const stream = new EventSource(url);
            window.heard = new Promise((heard) => {
                stream.addEventListener("revision", (event) => heard(event.data));
            });
            stream.onopen = () => opened();
        })""",
        stream_url("table-1"),
    )

    announce("table-1", 7)

    assert page.evaluate("window.heard") == "7"
