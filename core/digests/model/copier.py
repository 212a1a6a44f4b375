"""The decoder's way to the records' values: a pointer, and a trail of what it has copied.

    P(word) = P(its copy token) * softmax over records r of (query . key(r) + gates . signs(r))

The signs say whether r belongs to the player last named, to the team last named, or to the owner of
the last copy; whether r has been copied; and whether its owner has come up.

Shapes: B games, K hypotheses a game, T words, Q places among them, S records, F forms, D the width.
"""

import math
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import pad

from .batches import Batch
from .memory import Memory
from .symbols import PAD, Form, Role

KEY_WIDTH = 64
SIGNS = 5
EARLIER_WORDS = 3
GATE_GAIN = 4  # a sign must be able to outweigh hundreds of records within a few steps
RECORDS_AN_ENTITY = 16  # about; it keeps their sum at the scale of one
# The decoder is told roughly how many words are left, so that its length can be asked for.
WORDS_A_MARK, MARKS, BLUR = 12, 48, 8
ROLES_OF = {
    Form.NAME: (Role.PLAYER, Role.TEAM),
    Form.DIGITS: (Role.FIGURE, Role.COUNT),
    Form.WORDS: (Role.COUNT,),
    Form.ORDINAL: (Role.COUNT,),
}


class Sources(NamedTuple):
    """The records, ready to be copied."""

    states: Tensor  # [B, S, D]
    keys: Tensor  # [B, S, KEY_WIDTH]
    entities: Tensor  # [B, S]
    roles: Tensor  # [B, S]
    barred: Tensor  # [B, F, S]: minus infinity where a record cannot take a form, else 0


class Trail(NamedTuple):
    """What a digest has copied, as things stand at each of some places in it."""

    record: Tensor  # [B, K, Q]: the one copied at that very place, from 1; 0 for none
    signs: Tensor  # [B, K, Q, SIGNS, S]

    @property
    def copied(self) -> Tensor:
        """Whether each record has been copied, [B, K, Q, S]."""
        return self.signs[..., 3, :]


def trail(copies: Tensor, at: Tensor, sources: Sources) -> Trail:
    """Follow `copies` [B, K, T] (each word's record, from 1) up to the places `at` [B, K, Q]."""
    places = torch.arange(copies.shape[-1], device=copies.device).expand_as(copies)
    owners, roles = (
        pad(field, (1, 0)).gather(1, copies.flatten(1)).view_as(copies)
        for field in (sources.entities, sources.roles)
    )
    entities = sources.entities[:, None].expand(-1, copies.shape[1], -1)

    def owned_by_last(among: Tensor) -> Tensor:
        last = (places * among).cummax(-1).values.gather(-1, at)
        owner = owners.gather(-1, last)
        return owner.masked_fill_(owner == PAD, -1)[..., None].short() == entities[:, :, None].short()

    def first_place(of: Tensor, count: int) -> Tensor:
        never = copies.new_full((*copies.shape[:2], count), copies.shape[-1])
        return never.scatter_reduce(-1, of, places, "amin")

    firsts = (
        first_place(copies, entities.shape[-1] + 1)[..., 1:],
        first_place(owners, int(entities.max()) + 1).gather(-1, entities),
    )
    signs = [owned_by_last(among) for among in (roles == Role.PLAYER, roles == Role.TEAM, copies != 0)]
    signs += [first[:, :, None].short() <= at[..., None].short() for first in firsts]
    return Trail(copies.gather(-1, at), torch.stack(signs, dim=-2))


class Copier(nn.Module):
    """The pointer, and what copying adds to the decoder's input."""

    length: Tensor  # the references' mean length in words

    def __init__(self, width: int, words: int) -> None:
        super().__init__()
        self.register_buffer("length", torch.tensor(0))
        self.remaining = nn.Embedding(MARKS, width)
        nn.init.normal_(self.remaining.weight, std=0.1)
        self.earlier = nn.Embedding(words, width // 2)
        self.phrase = nn.Linear(EARLIER_WORDS * (width // 2), width)
        self.record = nn.Linear(width, width, bias=False)
        self.subjects = nn.Linear(2 * width, width, bias=False)
        self.norm = nn.LayerNorm(width)
        self.query = nn.Linear(width, len(Form) * (KEY_WIDTH + SIGNS))
        self.key = nn.Linear(width, KEY_WIDTH)

    def sources(self, memory: Memory, roles: Tensor) -> Sources:
        """Prepare the encoded records, once for a whole digest."""
        allowed = torch.stack([torch.isin(roles, roles.new_tensor(ROLES_OF[form])) for form in Form], dim=1)
        barred = torch.where(allowed, 0.0, -math.inf)
        keys = self.key(memory.states)
        return Sources(memory.states.to(keys.dtype), keys, memory.entities, roles, barred)

    def context(
        self, words: Tensor, at: Tensor, length: Tensor | int, so_far: Trail, sources: Sources
    ) -> Tensor:
        """What is added to the `words` [B, K, T] at the places `at` [B, K, Q], as [B, K * Q, D].

        That is the record that it copies, what is still unsaid of the player and the team last named,
        the words just before it, and how far the digest is from its `length`.
        """
        states, record = sources.states, so_far.record.flatten(1)
        places = (record - 1).clamp(min=0)[..., None].expand(-1, -1, states.shape[-1])
        copied = states.gather(1, places) * (record != 0)[..., None]
        unsaid = so_far.signs[..., :2, :] & ~so_far.copied[..., None, :]
        subjects = (unsaid.flatten(1, 3).view(torch.uint8).to(states.dtype) @ states).view(*record.shape, -1)
        marks = ((length - at.flatten(1)) // WORDS_A_MARK).clamp(0, MARKS - 1)
        before = (at[..., None] - torch.arange(1, EARLIER_WORDS + 1, device=at.device)).clamp(min=0)
        phrase = self.earlier(words.gather(2, before.flatten(2))).view(*record.shape, -1)
        added: Tensor = (
            self.record(copied)
            + self.subjects(subjects / RECORDS_AN_ENTITY)
            + self.remaining(marks)
            + self.phrase(phrase)
        )
        return added

    def point(self, states: Tensor, so_far: Trail, sources: Sources, forms: Tensor) -> Tensor:
        """Logits [B, K * Q, F', S] for the record to copy after `states`, in each of `forms` [B, K * Q, F']."""
        asked = self.query(self.norm(states)).unflatten(-1, (len(Form), -1))
        asked = asked.gather(2, forms[..., None].expand(-1, -1, -1, asked.shape[-1]))
        queries, gates = asked.split([KEY_WIDTH, SIGNS], dim=-1)
        logits = (queries.flatten(1, 2) * KEY_WIDTH**-0.5 @ sources.keys.transpose(1, 2)).float()
        with torch.autocast(states.device.type, enabled=False):
            signs = so_far.signs.flatten(1, 2).view(torch.uint8).float()
            signed = GATE_GAIN * gates.float() @ signs
        games = torch.arange(len(forms), device=forms.device)[:, None, None]
        return torch.add(logits.view_as(signed) + signed, sources.barred[games, forms])

    def reference_context(self, batch: Batch, sources: Sources) -> Tensor:
        """`context` for each word of the references but the last."""
        copies = batch.copies[:, None, :-1]
        places = torch.arange(copies.shape[-1], device=copies.device).expand_as(copies)
        lengths = (batch.words != PAD).sum(1, keepdim=True)
        if self.training:
            lengths = lengths + torch.randint_like(lengths, -BLUR, BLUR + 1)
        return self.context(batch.words[:, None], places, lengths, trail(copies, places, sources), sources)

    def reference_logits(self, states: Tensor, batch: Batch, sources: Sources) -> Tensor:
        """The pointer's logits for each copy in the references, in the order of `batch.copied`."""
        copying = batch.copies[:, 1:] != 0
        at = copying.argsort(dim=1, descending=True, stable=True)[:, : max(1, int(copying.sum(1).max()))]
        forms = (batch.words[:, 1:].gather(1, at) - min(Form)).clamp(0, len(Form) - 1)
        before = states.gather(1, at[..., None].expand(-1, -1, states.shape[-1]))
        so_far = trail(batch.copies[:, None], at[:, None], sources)
        return self.point(before, so_far, sources, forms[..., None])[:, :, 0][copying.gather(1, at)]
