from games.models.campaigns import Campaign, Invitation, Seat
from games.models.entries import Change, Entry, EntryText, Link, Relation, Visibility
from games.models.posts import Bookmark, Image, Post, Recipient, Revision, SentForm, Submission
from games.models.prompts import Prompt
from games.models.scenes import Casting, Scene, Speaker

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
    "Post",
    "Prompt",
    "Recipient",
    "Relation",
    "Revision",
    "Scene",
    "Seat",
    "SentForm",
    "Speaker",
    "Submission",
    "Visibility",
]
