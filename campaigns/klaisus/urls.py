from django.urls import path

from campaigns.klaisus.views import campaigns, log, maps, missions, own_missions, results, set_up

app_name = "klaisus"
urlpatterns = [
    path("groups/<int:group_id>/klaisus/new/", campaigns.new, name="new"),
    path("groups/<int:group_id>/klaisus/single/", set_up.single, name="single"),
    path("groups/<int:group_id>/klaisus/log/", log.single, name="log_single"),
    path("groups/<int:group_id>/klaisus/try/", set_up.try_the_samples, name="try"),
    path("groups/<int:group_id>/klaisus/own/new/", own_missions.new, name="new_own"),
    path("groups/<int:group_id>/klaisus/maps/", maps.index, name="maps"),
    path("groups/<int:group_id>/klaisus/maps/<slug:scenario>/", maps.of_mission, name="map"),
    path("klaisus/<int:campaign_id>/", campaigns.detail, name="campaign"),
    path("klaisus/<int:campaign_id>/settings/", campaigns.settings, name="settings"),
    path("klaisus/<int:campaign_id>/archive/", campaigns.archive, name="archive"),
    path("klaisus/<int:campaign_id>/delete/", campaigns.delete, name="delete"),
    path("klaisus/pairs/<int:pair_id>/next/", set_up.next_mission, name="next_mission"),
    path("klaisus/pairs/<int:pair_id>/log/", log.of_pair, name="log"),
    path("klaisus/missions/<int:mission_id>/", missions.detail, name="mission"),
    path("klaisus/missions/<int:mission_id>/battle/", missions.start_battle, name="start_battle"),
    path("klaisus/missions/<int:mission_id>/result/", results.of_mission, name="result"),
    path("klaisus/missions/<int:mission_id>/attempt/", results.next_attempt, name="next_attempt"),
    path("klaisus/missions/<int:mission_id>/decline/", missions.decline_attempt, name="decline"),
    path("klaisus/missions/<int:mission_id>/remove/", missions.remove, name="remove_mission"),
    path("klaisus/battles/<int:battle_id>/result/", results.of_battle, name="battle_result"),
    path("klaisus/own/<int:own_id>/", own_missions.edit, name="edit_own"),
    path("klaisus/own/<int:own_id>/map/", maps.of_own_mission, name="own_map"),
    path("klaisus/own/<int:own_id>/delete/", own_missions.delete, name="delete_own"),
]
