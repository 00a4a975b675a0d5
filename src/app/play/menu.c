#include "app/play/menu.h"

/* Of a group's choices, and of the groups. Each press for more shows four times as many. */
#define FIRST_CHOICES 8
#define FIRST_GROUPS 24
/* Past those, so many more are shown because a plan suggests them. */
#define EXTRA_SUGGESTIONS 8
#define MAX_PRESSES 3
/* So few are shown rather than hidden behind a button. */
#define SLACK 2
/* With this many gaps, and more gaps than not, it is another situation and nothing is held. */
#define MANY_GAPS 4
#define GROUPS_KEY "\n"

struct NornMenu
{
  GArray *items;
  GHashTable *folded;  /* groups' keys */
  GHashTable *presses; /* by those, and by GROUPS_KEY */
  guint repeats;       /* of headings, ever */
};

static void
clear_item (gpointer data)
{
  NornItem *item = data;

  g_free (item->key);
  g_clear_pointer (&item->group, norn_choice_group_unref);
  g_clear_pointer (&item->choice, norn_choice_unref);
}

static GArray *
new_items (void)
{
  GArray *items = g_array_new (FALSE, FALSE, sizeof (NornItem));

  g_array_set_clear_func (items, clear_item);
  return items;
}

static void
append (GArray *items, NornItem item)
{
  item.key = g_strdup (item.key);
  item.group = item.group != NULL ? norn_choice_group_ref (item.group) : NULL;
  item.choice = item.choice != NULL ? norn_choice_ref (item.choice) : NULL;
  g_array_append_val (items, item);
}

static const char *
get_group_key (const NornItem *item)
{
  return item->group != NULL ? item->group->key : GROUPS_KEY;
}

static void
add (GArray *items, NornItem item)
{
  g_autofree char *key = g_strdup_printf (
      "%d %s", item.kind, item.choice != NULL ? item.choice->key : get_group_key (&item));

  item.key = key;
  append (items, item);
}

static guint
count_presses (const NornMenu *self, const char *key)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->presses, key));
}

static guint
count_shown (const NornMenu *self, const char *key, guint first, guint count)
{
  guint most = first << 2 * count_presses (self, key);

  return count <= most + SLACK ? count : most;
}

static void
add_more (const NornMenu *self, GArray *items, NornChoiceGroup *group, guint hidden)
{
  NornItem item = { NORN_ITEM_MORE, .group = group, .hidden = hidden };

  item.is_folded = count_presses (self, get_group_key (&item)) == MAX_PRESSES - (group == NULL);
  if (hidden > 0)
    add (items, item);
}

static gboolean
take_room (guint *room)
{
  if (*room == 0)
    return FALSE;
  --*room;
  return TRUE;
}

static void
add_group (const NornMenu *self, GArray *items, NornChoiceGroup *group)
{
  gboolean is_folded = g_hash_table_contains (self->folded, group->key);
  guint shown = count_shown (self, group->key, FIRST_CHOICES, group->legal), hidden = 0;
  guint room = EXTRA_SUGGESTIONS;

  if (group->legal == 0)
    return;
  add (items, (NornItem){ NORN_ITEM_HEADING, .group = group, .is_folded = is_folded,
                          .is_bare = !is_folded && group->legal <= FIRST_CHOICES });
  if (is_folded)
    return;
  for (guint i = 0; i < group->legal; i++)
    {
      NornChoice *choice = g_ptr_array_index (group->choices, i);

      if (i < shown || (choice->quest != NULL && take_room (&room)))
        add (items, (NornItem){ choice->blanks != NULL ? NORN_ITEM_BLANKS : NORN_ITEM_CHOICE,
                                .group = group, .choice = choice });
      else
        hidden++;
    }
  add_more (self, items, group, hidden);
}

static void
add_unavailable (GArray *items, NornChoiceGroup *group)
{
  for (guint i = group->legal; i < group->choices->len; i++)
    add (items, (NornItem){ NORN_ITEM_UNAVAILABLE, .group = group,
                            .choice = g_ptr_array_index (group->choices, i) });
}

static gboolean
has_suggestion (const NornChoiceGroup *group)
{
  for (guint i = 0; i < group->legal; i++)
    if (((const NornChoice *) g_ptr_array_index (group->choices, i))->quest != NULL)
      return TRUE;
  return FALSE;
}

static GArray *
lay_out_afresh (const NornMenu *self, const GPtrArray *groups)
{
  guint shown = count_shown (self, GROUPS_KEY, FIRST_GROUPS, groups->len), hidden = 0;
  guint room = EXTRA_SUGGESTIONS;
  GArray *items = new_items ();

  for (guint i = 0; i < groups->len; i++)
    if (i < shown || (has_suggestion (g_ptr_array_index (groups, i)) && take_room (&room)))
      add_group (self, items, g_ptr_array_index (groups, i));
    else
      hidden += ((const NornChoiceGroup *) g_ptr_array_index (groups, i))->legal > 0;
  add_more (self, items, NULL, hidden);
  for (guint i = 0; i < groups->len; i++)
    add_unavailable (items, g_ptr_array_index (groups, i));
  return items;
}

static NornItem *
item_at (const GArray *items, guint index)
{
  return &g_array_index (items, NornItem, index);
}

/* Those that are unavailable count as one. */
static gboolean
shares_group (const NornItem *item, const NornItem *other)
{
  if (item->kind == NORN_ITEM_UNAVAILABLE || other->kind == NORN_ITEM_UNAVAILABLE)
    return item->kind == other->kind;
  return g_str_equal (get_group_key (item), get_group_key (other));
}

/* Takes an item out of `waiting` that can stand in for one that has gone; or gives NULL. */
static const NornItem *
take_stand_in (const GArray *fresh, GHashTable *waiting, const NornItem *gone)
{
  for (guint i = 0; i < fresh->len; i++)
    if (item_at (fresh, i)->kind == gone->kind && shares_group (item_at (fresh, i), gone)
        && g_hash_table_remove (waiting, item_at (fresh, i)->key))
      return item_at (fresh, i);
  return NULL;
}

/* Fills the first `count` places as they were, and gives the number of gaps. */
static guint
keep_places (const GArray *old, guint count, const GArray *fresh, GHashTable *waiting,
             GArray *items)
{
  g_autofree const NornItem **kept = g_new (const NornItem *, count);
  guint gaps = 0;

  for (guint i = 0; i < count; i++)
    {
      kept[i] = g_hash_table_lookup (waiting, item_at (old, i)->key);
      g_hash_table_remove (waiting, item_at (old, i)->key);
    }
  for (guint i = 0; i < count; i++)
    {
      NornItem gap = *item_at (old, i);

      if (kept[i] == NULL && i + 1 < count)
        kept[i] = take_stand_in (fresh, waiting, &gap);
      gap.is_gone = gap.kind != NORN_ITEM_HEADING;
      gaps += kept[i] == NULL && gap.is_gone;
      append (items, kept[i] != NULL ? *kept[i] : gap);
    }
  return gaps;
}

/* From the held item's group on, and then round to those before it, each after a gap. */
static void
add_the_rest (NornMenu *self, const GArray *fresh, GHashTable *waiting, GArray *items)
{
  guint start = 0;

  while (start < fresh->len
         && !shares_group (item_at (fresh, start), item_at (items, items->len - 1)))
    start++;
  for (guint i = 0; i < fresh->len; i++)
    {
      const NornItem *item = item_at (fresh, (start + i) % fresh->len);

      if (!g_hash_table_contains (waiting, item->key))
        continue;
      if (item->kind != NORN_ITEM_HEADING && item->group != NULL
          && !shares_group (item, item_at (items, items->len - 1)))
        {
          g_autofree char *key = g_strdup_printf ("again %u", self->repeats++);

          append (items, (NornItem){ NORN_ITEM_HEADING, key, item->group, .is_bare = TRUE });
        }
      append (items, *item);
    }
}

/* NULL if nothing is held after all. */
static GArray *
lay_out_around (NornMenu *self, const GArray *fresh, const char *held)
{
  g_autoptr (GHashTable) waiting = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GArray) items = new_items ();
  guint index = 0, gaps;

  while (index < self->items->len && !g_str_equal (item_at (self->items, index)->key, held))
    index++;
  if (index == self->items->len)
    return NULL;
  for (guint i = 0; i < fresh->len; i++)
    g_hash_table_insert (waiting, item_at (fresh, i)->key, item_at (fresh, i));
  gaps = keep_places (self->items, index + 1, fresh, waiting, items);
  if (gaps >= MANY_GAPS && 2 * gaps > index + 1)
    return NULL;
  add_the_rest (self, fresh, waiting, items);
  return g_steal_pointer (&items);
}

NornMenu *
norn_menu_new (void)
{
  NornMenu *self = g_new (NornMenu, 1);

  *self = (NornMenu){ new_items (), g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  return self;
}

void
norn_menu_free (NornMenu *self)
{
  g_array_unref (self->items);
  g_hash_table_unref (self->folded);
  g_hash_table_unref (self->presses);
  g_free (self);
}

const GArray *
norn_menu_lay_out (NornMenu *self, const GPtrArray *groups, const char *held)
{
  g_autoptr (GArray) fresh = lay_out_afresh (self, groups);
  GArray *items = held != NULL ? lay_out_around (self, fresh, held) : NULL;

  g_array_unref (self->items);
  self->items = items != NULL ? items : g_steal_pointer (&fresh);
  return self->items;
}

void
norn_menu_toggle (NornMenu *self, const NornItem *item)
{
  const char *key = get_group_key (item);

  if (item->kind == NORN_ITEM_MORE && !item->is_folded)
    g_hash_table_insert (self->presses, g_strdup (key),
                         GUINT_TO_POINTER (count_presses (self, key) + 1));
  else if (item->kind == NORN_ITEM_HEADING && !g_hash_table_remove (self->folded, key))
    {
      g_hash_table_add (self->folded, g_strdup (key));
      g_hash_table_remove (self->presses, key);
    }
}
