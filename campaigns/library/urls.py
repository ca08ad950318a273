from django.urls import include, path

from campaigns.library import sharing, views

app_name = "library"
_group = [
    path("", views.index, name="index"),
    path("preview/", views.preview, name="preview"),
    path("odds/", views.odds, name="odds"),
    path("export/", sharing.export, name="export"),
    path("import/", sharing.import_file, name="import"),
    path("example/", sharing.add_example, name="example"),
    path("new/<slug:kind>/", views.sources, name="sources"),
    path("new/<slug:kind>/<slug:code>/", views.new, name="new"),
]
_creation = [
    path("", views.edit, name="edit"),
    path("archive/", views.archive, name="archive"),
    path("delete/", views.delete, name="delete"),
]
urlpatterns = [
    path("groups/<int:group_id>/creations/", include(_group)),
    path("creations/<int:creation_id>/", include(_creation)),
]
