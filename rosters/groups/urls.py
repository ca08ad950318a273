from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.urls import URLPattern, URLResolver, include, path

from rosters.groups.views import accounts, first_run, groups, invitations, members, site

app_name = "groups"

_player = [
    path("", members.edit, name="player"),
    path("archive/", members.archive, name="archive"),
    path("restore/", members.restore, name="restore"),
    path("remove/", members.remove, name="remove"),
    path("invite/", invitations.invite, name="invite_player"),
]
_group: list[URLPattern | URLResolver] = [
    path("settings/", groups.settings, name="settings"),
    path("delete/", groups.delete, name="delete"),
    path("which-player/", first_run.which_player, name="which_player"),
    path("players/", members.members, name="members"),
    path("players/<int:player_id>/", include(_player)),
    path("invitations/", invitations.invite, name="invite"),
    path("invitations/<int:invitation_id>/", invitations.show, name="invitation"),
    path("invitations/<int:invitation_id>/revoke/", invitations.revoke, name="revoke"),
]
urlpatterns = [
    path("", first_run.start, name="start"),
    path("sign-in/", accounts.sign_in, name="sign_in"),
    path("sign-up/", accounts.sign_up, name="sign_up"),
    path("sign-out/", login_not_required(LogoutView.as_view()), name="sign_out"),
    path("account/", accounts.account, name="account"),
    path("account/password/", accounts.change_password, name="password"),
    path("reset/<slug:uidb64>/<slug:token>/", accounts.ResetPassword.as_view(), name="reset"),
    path("join/<slug:code>/", invitations.join, name="join"),
    path("site/", site.site, name="site"),
    path("site/accounts/<int:user_id>/reset/", site.reset_link, name="reset_link"),
    path("groups/new/", groups.new, name="new"),
    path("groups/<int:group_id>/", include(_group)),
]
