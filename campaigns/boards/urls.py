from django.urls import include, path

from campaigns.boards import editor, views

app_name = "boards"
_library = [
    path("", views.library, name="library"),
    path("new/", views.new, name="new"),
    path("import/", views.import_file, name="import"),
    path("preview/", views.preview, name="preview"),
    path("review/", editor.review, name="review"),
    path("save-copy/", editor.save_copy, name="save_copy"),
    path("<slug:key>/", views.detail, name="mission"),
    path("<slug:key>/copy/", views.copy, name="copy"),
    path("<slug:key>/export/", views.export, name="export"),
    path("<slug:key>/delete/", views.delete, name="delete"),
    path("<slug:key>/edit/", editor.edit, name="edit"),
    path("<slug:key>/save/", editor.save, name="save"),
]
urlpatterns = [path("groups/<int:group_id>/boards/", include(_library))]
