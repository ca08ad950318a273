from rosters.models.groups import Group as Group
from rosters.models.groups import Invitation as Invitation
from rosters.models.groups import Player as Player
from rosters.models.groups import Role as Role
from rosters.models.site import SiteSettings as SiteSettings
from rosters.models.squads import Squad as Squad
from rosters.models.squads import SquadChange as SquadChange
