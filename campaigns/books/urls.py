from django.urls import include, path

from campaigns.books import entries, views

app_name = "books"
_book = [
    path("", views.detail, name="book"),
    path("rename/", views.rename, name="rename"),
    path("copy/", views.copy, name="copy"),
    path("archive/", views.archive, name="archive"),
    path("delete/", views.delete, name="delete"),
    path("add/", entries.add, name="add_entry"),
    path("move/", entries.move, name="move_entry"),
    path("missions/<slug:entry_code>/", entries.edit, name="entry"),
    path("missions/<slug:entry_code>/remove/", entries.remove, name="remove_entry"),
]
urlpatterns = [
    path("groups/<int:group_id>/books/", views.shelf, name="shelf"),
    path("groups/<int:group_id>/books/new/", views.new, name="new"),
    path("books/<int:book_id>/", include(_book)),
]
