from campaigns.models.crusade import CrusadeCampaign as CrusadeCampaign
from campaigns.models.crusade import CrusadeChange as CrusadeChange
from campaigns.models.crusade import CrusadeEnlistment as CrusadeEnlistment
from campaigns.models.crusade import CrusadeMission as CrusadeMission
