"""The operator's moderation, at /admin/: find a post, and hide it or show it again."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.text import Truncator

from encounters.actions import posts
from encounters.models import Post

from .moderation import Moderated


@admin.register(Post)
class PostAdmin(Moderated):
    list_display = ["speaker", "opening", "author", "encounter", "hidden_by"]
    list_filter = ["is_hidden"]
    list_select_related = ["author", "encounter"]
    search_fields = ["text", "speaker", "author__username", "encounter__title"]
    fields = ["encounter", "author", "speaker", "voice", "words", "edited_at"]
    actions = ["hide", "show_again"]
    show_full_result_count = False

    def words(self, post: Post) -> str:
        return post.shown_text or post.hidden_mark

    def opening(self, post: Post) -> str:
        return Truncator(self.words(post)).chars(120)

    @admin.action(description="Hide the selected posts", permissions=["moderate"])
    def hide(self, request: HttpRequest, chosen: QuerySet[Post]) -> None:
        self._moderate(request, chosen, is_hidden=True)
        self.message_user(request, "Hidden. A mark stands in each post's place.")

    @admin.action(description="Show the selected posts again", permissions=["moderate"])
    def show_again(self, request: HttpRequest, chosen: QuerySet[Post]) -> None:
        self._moderate(request, chosen, is_hidden=False)
        self.message_user(request, "Those that an operator hid are shown again.")

    def _moderate(self, request: HttpRequest, chosen: QuerySet[Post], *, is_hidden: bool) -> None:
        for post in chosen:
            posts.moderate(post, is_hidden=is_hidden)
            self.log_change(request, post, "Hidden." if is_hidden else "Shown again.")

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return super().has_change_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Post | None = None) -> bool:
        """A post is its author's words, so nobody rewrites one here."""
        return False
