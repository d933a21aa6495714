from games.models.campaigns import Campaign, Invitation, Mood, Seat
from games.models.entries import Change, Entry, EntryText, Link, Relation, Visibility
from games.models.lore import LorePage
from games.models.posts import Bookmark, Image, Mention, Post, Recipient, Revision, SentForm, Submission
from games.models.prompts import Prompt
from games.models.scenes import Casting, Scene, Speaker
from games.models.seat_requests import SeatRequest
from games.models.versions import Version

__all__ = [
    "Bookmark",
    "Campaign",
    "Casting",
    "Change",
    "Entry",
    "EntryText",
    "Image",
    "Invitation",
    "Link",
    "LorePage",
    "Mention",
    "Mood",
    "Post",
    "Prompt",
    "Recipient",
    "Relation",
    "Revision",
    "Scene",
    "Seat",
    "SeatRequest",
    "SentForm",
    "Speaker",
    "Submission",
    "Version",
    "Visibility",
]
