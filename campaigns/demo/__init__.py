"""A sample campaign, played through the same rules and writes as a real one."""

from campaigns.demo.sample import add_sample_campaign as add_sample_campaign
from campaigns.demo.sample import is_sample as is_sample
