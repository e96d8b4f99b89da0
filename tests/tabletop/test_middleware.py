def test_health_check_answers_when_the_database_does(client, db):
    assert client.get("/healthz").status_code == 200
