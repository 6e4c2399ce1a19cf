"""Chen et al.'s (2018) model: hierarchical attention over a recipe, and a projection of a frozen photo."""

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize, relu
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from stepshot.search.vocabulary import Tokens, Vocabulary

# Far smaller than the paper's, as a collection has hundreds of pairs where Recipe1M has a million recipes.
WORD_SIZE, STATE_SIZE, JOINT_SIZE = 96, 48, 128
DROPOUT = 0.3
MARGIN = 0.3


class AttentiveGru(nn.Module):
    """Reads sequences both ways, and averages the states by their likeness to a learned context vector."""

    def __init__(self, input_size: int) -> None:
        super().__init__()
        self.gru = nn.GRU(input_size, STATE_SIZE, batch_first=True, bidirectional=True)
        self.hidden = nn.Linear(2 * STATE_SIZE, STATE_SIZE)
        self.context = nn.Parameter(torch.randn(STATE_SIZE) / STATE_SIZE**0.5)

    def forward(self, padded: Tensor, lengths: Tensor) -> Tensor:
        packed = pack_padded_sequence(padded, lengths, batch_first=True, enforce_sorted=False)
        states, _ = pad_packed_sequence(self.gru(packed)[0], batch_first=True)
        is_padding = torch.arange(states.shape[1]) >= lengths[:, None]
        likeness = self.hidden(states).tanh() @ self.context
        return (likeness.masked_fill(is_padding, -torch.inf).softmax(1)[..., None] * states).sum(1)


class WordVectors:
    """The frozen vectors of these recipes' tokens."""

    def __init__(self, vocabulary: Vocabulary, recipes: list[Tokens]) -> None:
        lines = (line for each in recipes for line in (each.title, *each.ingredients, *each.sentences))
        self._tokens = torch.tensor(sorted({token for line in lines for token in line}))
        vectors = torch.from_numpy(vocabulary.vectors(self._tokens.tolist()))
        self._vectors = nn.functional.layer_norm(vectors, vectors.shape[1:])

    def __getitem__(self, tokens: Tensor) -> Tensor:
        return self._vectors[torch.searchsorted(self._tokens, tokens)]


class JointEmbedding(nn.Module):
    usual_photo: Tensor

    def __init__(self, word_size: int, photo_size: int) -> None:
        super().__init__()
        self.word = nn.Linear(word_size, WORD_SIZE)
        self.title = AttentiveGru(WORD_SIZE)
        self.ingredients = AttentiveGru(WORD_SIZE)
        self.sentence = AttentiveGru(WORD_SIZE)
        self.instructions = AttentiveGru(2 * STATE_SIZE)
        self.recipe = nn.Linear(3 * 2 * STATE_SIZE, JOINT_SIZE)
        self.photo = nn.Linear(photo_size, JOINT_SIZE, bias=False)
        self.dropout = nn.Dropout(DROPOUT)
        self.register_buffer("usual_photo", torch.zeros(photo_size))

    def embed_recipes(self, recipes: list[Tokens], words: WordVectors) -> Tensor:
        titles = self._words([each.title for each in recipes], words)
        lines, lengths = self._words([line for each in recipes for line in each.ingredients], words)
        sentences = self.sentence(*self._words([line for each in recipes for line in each.sentences], words))
        parts = [
            self.title(*titles),
            self.ingredients(
                *_grouped(lines.sum(1) / lengths[:, None], [len(r.ingredients) for r in recipes])
            ),
            self.instructions(*_grouped(sentences, [len(each.sentences) for each in recipes])),
        ]
        return normalize(self.recipe(self.dropout(torch.cat(parts, 1))))

    def embed_photos(self, features: Tensor) -> Tensor:
        return normalize(self.photo(self.dropout(features - self.usual_photo)))

    def _words(self, lines: list[list[int]], words: WordVectors) -> tuple[Tensor, Tensor]:
        """Padded with zeros, and their lengths."""
        distinct, places = torch.tensor([token for line in lines for token in line]).unique(
            return_inverse=True
        )
        return _grouped(self.dropout(self.word(words[distinct]))[places], list(map(len, lines)))


def ranking_loss(recipes: Tensor, photos: Tensor, is_pair: Tensor) -> Tensor:
    """Row by row they belong together, and should be nearer by the margin than to any that does not."""
    cosines = recipes @ photos.T
    own = cosines.diagonal()
    violations = relu(MARGIN + cosines - own[:, None]) + relu(MARGIN + cosines - own)
    return violations.masked_fill(is_pair, 0).sum() / (~is_pair).sum().clamp(min=1)


def _grouped(rows: Tensor, counts: list[int]) -> tuple[Tensor, Tensor]:
    lengths = torch.tensor(counts)
    is_row = torch.arange(max(counts)) < lengths[:, None]
    return rows.new_zeros(*is_row.shape, rows.shape[1]).index_put((is_row,), rows), lengths
