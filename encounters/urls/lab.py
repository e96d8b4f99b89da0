from django.urls import path

from encounters.views import estimates, lab, reviews, trials

urlpatterns = [
    path("sparring/", trials.sparring, name="sparring"),
    path("sparring/begin/", trials.trial, name="trial"),
    path("tables/<slug:code>/seats/<int:seat>/spar-again/", trials.spar_again, name="spar-again"),
    path("lab/", lab.bench, name="lab"),
    path("lab/runs/<slug:key>/", lab.run_page, name="lab-run"),
    path("lab/runs/<slug:key>/cancel/", lab.cancel, name="lab-cancel"),
    path("lab/runs/<slug:key>/position/", lab.position, name="lab-position"),
    path("tables/<slug:code>/review/", reviews.review, name="review"),
    path("tables/<slug:code>/review/cancel/", reviews.cancel, name="review-cancel"),
    path("challenges/<slug:key>/odds/", estimates.invitation_odds, name="invitation-odds"),
    path("tables/<slug:code>/odds/", estimates.challenge_odds, name="challenge-odds"),
    path("tables/<slug:code>/party-odds/", estimates.party_odds, name="party-odds"),
]
