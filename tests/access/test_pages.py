from tests import scenery


def test_every_page_opens_for_the_person_it_is_listed_for(world):
    wrong = []
    for name, who, url in scenery.pages(world):
        response = world.client(who).get(url)
        statuses = range(400, 500) if name.startswith("error") else [200]
        if response.status_code not in statuses or "<h1" not in response.text:
            wrong.append(f"{name}: {response.status_code} from {url}")
    assert not wrong
