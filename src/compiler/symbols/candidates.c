#include "compiler/symbols/candidates.h"

#include "compiler/symbols/facets.h"
#include "compiler/symbols/scan.h"
#include "compiler/symbols/spelling.h"

enum
{
  LIKELY,
  FITTING,
  POSSIBLE,
  UNFIT
};

typedef struct
{
  const NornSymbolIndex *index;
  const NornMention *place, *owner;
  const NornMention *type; /* that it must have, or NULL */
  gboolean *is_visible;    /* by symbol, of local names */
  gboolean *is_usual;      /* it stands in this field elsewhere */
} Place;

/* A text that tells a symbol of the grammar lends it its cast, and so on outwards. */
static void
find_visible (Place *self)
{
  const NornSymbolIndex *index = self->index;
  const NornIndexParts *parts = (const NornIndexParts *) index;
  g_autofree gboolean *is_around = g_new0 (gboolean, parts->n_scopes + 1);

  if (self->place->scope == NORN_NONE)
    return;
  is_around[self->place->scope] = TRUE;
  for (gboolean has_grown = TRUE; has_grown;)
    {
      has_grown = FALSE;
      for (guint i = parts->nestings->len; i-- > 0;)
        {
          NornNesting nesting = g_array_index (parts->nestings, NornNesting, i);

          has_grown |= is_around[nesting.inner] && !is_around[nesting.outer];
          is_around[nesting.outer] |= is_around[nesting.inner];
        }
    }
  for (const NornMention *at = index->mentions; at < index->mentions + index->n_mentions; at++)
    if (at->kind == NORN_KIND_LOCAL && at->scope != NORN_NONE && is_around[at->scope])
      self->is_visible[at->symbol] = TRUE;
}

static void
find_usual (Place *self)
{
  const NornSymbolIndex *index = self->index;

  for (const NornMention *at = index->mentions; at < index->mentions + index->n_mentions; at++)
    if (at->owner != NORN_NONE && index->mentions[at->owner].symbol == self->owner->symbol
        && at != self->place && at->kind != NORN_KIND_LOCAL
        && (at->field == self->place->field || self->place->kind == NORN_KIND_LABEL))
      self->is_usual[at->symbol] = TRUE;
}

static gboolean
is_well_typed (const Place *self, guint32 symbol)
{
  return self->type != NULL && norn_symbol_has_type (self->index, symbol, self->type->symbol);
}

static guint
rank_in_quests (const Place *self, guint32 symbol, NornSymbolKind kind)
{
  const NornMention *place = self->place;

  if (place->kind == NORN_KIND_LOCAL || (place->kind == NORN_KIND_OBJECT && self->owner != NULL))
    return (kind != NORN_KIND_OBJECT && !self->is_visible[symbol])
                   || (self->type != NULL && !is_well_typed (self, symbol))
               ? UNFIT
           : kind == NORN_KIND_LOCAL ? LIKELY
                                     : FITTING;
  if (kind == place->kind)
    return LIKELY;
  return (place->kind == NORN_KIND_OBJECT && kind == NORN_KIND_TYPE)
                 || (place->kind == NORN_KIND_ACTION && kind == NORN_KIND_GROUP
                     && !place->has_brackets && place->notation == NORN_NOTATION_QUEST)
                 || (place->kind == NORN_KIND_RELATION && kind == NORN_KIND_LIST)
                 || (place->kind == NORN_KIND_LIST && kind == NORN_KIND_RELATION)
             ? FITTING
             : UNFIT;
}

static guint
rank_in_entish (const Place *self, guint32 symbol, NornSymbolKind kind)
{
  const NornMention *place = self->place;
  const NornIndexedSymbol *relation =
      self->owner != NULL ? norn_mention_symbol (self->index, self->owner) : NULL;
  gboolean takes_name = relation != NULL && relation->is_built_in && place->field == 0;

  if (kind == NORN_KIND_LOCAL)
    return !self->is_visible[symbol] || place->is_quoted || place->has_brackets ? UNFIT
           : place->kind == NORN_KIND_RELATION                                  ? FITTING
                                                                                : LIKELY;
  if (place->kind == NORN_KIND_RELATION)
    return kind <= NORN_KIND_RELATION ? LIKELY : UNFIT;
  if (takes_name && (kind == NORN_KIND_EVENT || kind == NORN_KIND_QUEST))
    return (kind == NORN_KIND_EVENT) == g_str_equal (relation->key, "happened") ? FITTING : UNFIT;
  if (norn_symbol_kind_group (kind) != NORN_KIND_OBJECT)
    return UNFIT;
  if (self->is_usual[symbol] || is_well_typed (self, symbol))
    return FITTING;
  return self->type != NULL || takes_name ? UNFIT : POSSIBLE;
}

static guint
rank_in_story (const Place *self, guint32 symbol, NornSymbolKind kind)
{
  if (self->place->notation == NORN_NOTATION_TRACERY)
    return self->is_visible[symbol]    ? LIKELY
           : kind == NORN_KIND_GRAMMAR ? FITTING
           : kind <= NORN_KIND_TAG     ? POSSIBLE
                                       : UNFIT;
  if (self->place->notation == NORN_NOTATION_NAME_KEY)
    return kind >= NORN_KIND_OBJECT && kind <= NORN_KIND_QUEST ? LIKELY : UNFIT;
  return kind == self->place->kind && (kind != NORN_KIND_OUTCOME || self->is_usual[symbol]) ? LIKELY
                                                                                            : UNFIT;
}

static guint
rank (const Place *self, guint32 symbol)
{
  const NornIndexedSymbol *at = &self->index->symbols[symbol];
  const NornMention *declaration = norn_symbol_find_declaration (self->index, at);

  switch (self->place->notation)
    {
    case NORN_NOTATION_QUEST:
    case NORN_NOTATION_MOVE:
      return declaration != NULL ? rank_in_quests (self, symbol, declaration->kind) : UNFIT;
    case NORN_NOTATION_ENTISH:
      return rank_in_entish (self, symbol, at->kind);
    case NORN_NOTATION_LABEL:
      return norn_symbol_kind_group (at->kind) != NORN_KIND_OBJECT ? UNFIT
             : self->is_usual[symbol]                              ? LIKELY
             : is_well_typed (self, symbol)                        ? FITTING
                                                                   : UNFIT;
    case NORN_NOTATION_STRING:
      if (self->place->kind > NORN_KIND_TAG)
        return at->kind == self->place->kind ? LIKELY : UNFIT;
      return at->kind <= NORN_KIND_TAG ? LIKELY : at->kind == NORN_KIND_RELATION ? POSSIBLE : UNFIT;
    default:
      return rank_in_story (self, symbol, at->kind);
    }
}

static void
clear_candidate (gpointer data)
{
  g_free (((NornCandidate *) data)->name);
  g_free (((NornCandidate *) data)->text);
}

GArray *
norn_list_candidates (const NornSymbolIndex *index, const NornMention *place)
{
  GArray *candidates = g_array_new (FALSE, FALSE, sizeof (NornCandidate));
  g_autofree gboolean *is_visible = g_new0 (gboolean, index->n_symbols);
  g_autofree gboolean *is_usual = g_new0 (gboolean, index->n_symbols);
  Place self = { index,
                 place,
                 norn_mention_owner (index, place),
                 place->kind != NORN_KIND_TYPE ? norn_mention_find_wanted_type (index, place)
                                               : NULL,
                 is_visible,
                 is_usual };

  g_array_set_clear_func (candidates, clear_candidate);
  find_visible (&self);
  if (self.owner != NULL)
    find_usual (&self);
  for (guint32 i = 0; i < index->n_symbols; i++)
    {
      NornCandidate candidate = { &index->symbols[i], .rank = rank (&self, i) };
      NornMention filled = *place;

      if (candidate.rank == UNFIT || (i == place->symbol && candidate.symbol->count == 1))
        continue;
      filled.kind = is_visible[i] ? NORN_KIND_LOCAL : candidate.symbol->kind;
      candidate.name = norn_symbol_spell (index, candidate.symbol, filled.kind, place->notation);
      if (candidate.name == NULL)
        continue;
      filled.name = candidate.name;
      candidate.text = norn_mention_write (&filled, candidate.name);
      g_array_append_val (candidates, candidate);
    }
  return candidates;
}
