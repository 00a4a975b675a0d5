/* A row is known by the path to it, with numbers left out: so load(Auric, 7) stays open when a step
 * or an edit makes it load(Auric, 9). Siblings that are alike but for numbers go by their order.
 */
#include "app/inspector/why-tree.h"

#include "app/model/question.h"
#include "compiler/build.h"
#include "compiler/language.h"

#define CROWD 30
#define MAX_CAUSE_DEPTH 40
/* Rows that are still to be opened again after this long stay closed. */
#define REOPEN_MICROSECONDS 100000
#define FNV_PRIME G_GUINT64_CONSTANT (1099511628211)

struct NornWhyTree
{
  GArray *lines;
  GHashTable *choices; /* from a line's key to whether it is open */
  gboolean starts_open;
};

/* The lines that come after the last one so far, and so have yet to be listed. */
typedef struct
{
  NornWhyTree *tree;
  NornWorld *world;
  gint64 deadline;
  GArray *waiting; /* the next is last */
} Walk;

static guint64
mix_in (guint64 key, const char *text, gboolean with_numbers)
{
  gboolean is_in_word = FALSE;

  for (; text != NULL && *text != '\0'; text++)
    if (with_numbers || is_in_word || !(g_ascii_isdigit (*text) || *text == '.' || *text == '-'))
      {
        key = (key ^ (guchar) *text) * FNV_PRIME;
        is_in_word = g_ascii_isalnum (*text) || *text == '_';
      }
  return key * FNV_PRIME + 1;
}

static void
apply_choice (Walk *self, NornWhyLine *line)
{
  gpointer choice;
  NornStatus status;

  if (g_hash_table_lookup_extended (self->tree->choices, &line->key, NULL, &choice))
    line->is_open = GPOINTER_TO_INT (choice);
  if (!line->is_open || !line->reason->can_open)
    return;
  line->is_open = FALSE;
  if (self->world == NULL || g_get_monotonic_time () > self->deadline)
    return;
  status = norn_reason_open (self->world, line->reason, NORN_QUICK_BUDGET, norn_translate);
  norn_need_memory (status != NORN_NO_MEMORY);
  line->is_open = status == NORN_OK;
  line->is_too_hard = status == NORN_BUDGET_SPENT;
}

/* The last step that is told of below a reason, or 0. */
static guint32
find_last_step (const NornReason *reason, guint depth)
{
  guint32 last = 0;

  for (const NornReason *child = reason->first_child; child != NULL && depth < MAX_CAUSE_DEPTH;
       child = child->next)
    if (child->kind != NORN_REASON_PROSPECT)
      {
        guint32 step = child->step != NORN_NONE ? child->step : find_last_step (child, depth + 1);

        last = MAX (last, step);
      }
  return last;
}

/* The step since which a rule has failed, as far as its parts tell: 0 if one always has. */
static guint32
find_undoing (const NornReason *rule)
{
  guint32 first = NORN_NONE;

  for (const NornReason *part = rule->first_child; part != NULL; part = part->next)
    if (!part->holds)
      {
        guint32 step = find_last_step (part, 0);

        first = MIN (first, step);
      }
  return first != NORN_NONE ? first : 0;
}

/* The rules that fail are listed nearest first. The one to follow is the last that a step has
 * undone, or else the first. */
static const NornReason *
choose_rule (const NornReason *parent)
{
  const NornReason *chosen = NULL;
  guint32 latest = 0;

  for (const NornReason *rule = parent->first_child; rule != NULL; rule = rule->next)
    if (rule->kind == NORN_REASON_RULE)
      {
        guint32 step = find_undoing (rule);

        if (chosen == NULL || step > latest)
          {
            chosen = rule;
            latest = step;
          }
      }
  return chosen;
}

static gboolean
is_failed_rule (const NornReason *reason)
{
  if (reason->kind != NORN_REASON_RULE || reason->holds)
    return FALSE;
  for (const NornReason *part = reason->first_child; part != NULL; part = part->next)
    if (!part->holds)
      return TRUE;
  return FALSE;
}

/* The first reason below one that tells of a step: with `of_event`, of an event's. The parts of a
 * rule that hold are no cause of its failing. */
static const NornReason *
find_step (const NornReason *reason, gboolean of_event, guint depth)
{
  const NornReason *found = NULL, *rule = choose_rule (reason);
  gboolean has_failed = is_failed_rule (reason);

  for (const NornReason *child = reason->first_child;
       child != NULL && found == NULL && depth < MAX_CAUSE_DEPTH; child = child->next)
    if (has_failed && child->holds)
      continue;
    else if (child->step != NORN_NONE && child->step > 0
             && (!of_event || child->event != NORN_NONE))
      found = child;
    else if (child->kind == NORN_REASON_RULE ? child == rule : child->kind != NORN_REASON_PROSPECT)
      found = find_step (child, of_event, depth + 1);
  return found;
}

/* Of the rules, only `rule` starts open. A fact that has been traced does if it leads to a step, or
 * is what the subject itself lacks. */
static gboolean
starts_open (const Walk *self, const NornWhyLine *parent, const NornReason *child,
             const NornReason *rule)
{
  if (child->first_child == NULL)
    return FALSE;
  if (child->kind == NORN_REASON_PROSPECT)
    return parent->depth == 0;
  if (child->fact != NULL)
    return find_step (child, FALSE, 0) != NULL
           || (parent->depth == 0 && !child->holds && self->tree->starts_open);
  if (child->kind == NORN_REASON_RULE)
    return child == rule;
  return child->kind != NORN_REASON_MEMBER;
}

static void
queue_children (Walk *self, const NornWhyLine *parent)
{
  g_autoptr (GHashTable) twins = g_hash_table_new (NULL, NULL);
  const NornReason *rule = choose_rule (parent->reason);
  guint count = 0, place;

  for (const NornReason *child = parent->reason->first_child; child != NULL; child = child->next)
    count++;
  place = g_array_set_size (self->waiting, self->waiting->len + count)->len;
  for (NornReason *child = parent->reason->first_child; child != NULL; child = child->next)
    {
      guint64 key = mix_in (parent->key, child->fact != NULL ? child->fact : child->text, FALSE);
      gpointer name = GUINT_TO_POINTER ((guint) (key ^ key >> 32));
      guint before = GPOINTER_TO_UINT (g_hash_table_lookup (twins, name));

      g_hash_table_insert (twins, name, GUINT_TO_POINTER (before + 1));
      g_array_index (self->waiting, NornWhyLine, --place) = (NornWhyLine){
        .reason = child,
        .key = key + before,
        .depth = parent->depth + 1,
        .is_open = starts_open (self, parent, child, rule),
        .is_in_crowd = count > CROWD,
      };
    }
}

/* A line and all that is open below it. A proof may be too deep to recurse through. */
static GArray *
unfold (NornWhyTree *self, NornWhyLine top, NornWorld *world)
{
  g_autoptr (GArray) waiting = g_array_new (FALSE, FALSE, sizeof (NornWhyLine));
  Walk walk = { self, world, g_get_monotonic_time () + REOPEN_MICROSECONDS, waiting };
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (NornWhyLine));

  for (g_array_append_val (waiting, top); waiting->len > 0;)
    {
      NornWhyLine line = g_array_index (waiting, NornWhyLine, waiting->len - 1);

      g_array_set_size (waiting, waiting->len - 1);
      apply_choice (&walk, &line);
      g_array_append_val (lines, line);
      if (line.is_open)
        queue_children (&walk, &line);
    }
  return lines;
}

NornWhyTree *
norn_why_tree_new (void)
{
  NornWhyTree *self = g_new0 (NornWhyTree, 1);

  self->lines = g_array_new (FALSE, FALSE, sizeof (NornWhyLine));
  self->choices = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  return self;
}

void
norn_why_tree_free (NornWhyTree *self)
{
  g_array_unref (self->lines);
  g_hash_table_unref (self->choices);
  g_free (self);
}

void
norn_why_tree_show (NornWhyTree *self, const NornSubject *subject, NornReason *root,
                    NornWorld *world)
{
  const char *names[] = { subject->event, subject->tag,  subject->label,      subject->clause,
                          subject->quest, subject->move, subject->quest_fact, subject->play };
  NornWhyLine top = { root, .is_open = TRUE };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    top.key = mix_in (top.key, names[i], TRUE);
  self->starts_open = !norn_subject_is_of_rules (subject);
  g_array_unref (self->lines);
  self->lines =
      root != NULL ? unfold (self, top, world) : g_array_new (FALSE, FALSE, sizeof (NornWhyLine));
}

void
norn_why_tree_set_open (NornWhyTree *self, guint position, gboolean is_open, NornWorld *world)
{
  NornWhyLine line = *norn_why_tree_line (self, position);
  g_autoptr (GArray) lines = NULL;
  guint end = position + 1;

  g_hash_table_insert (self->choices, g_memdup2 (&line.key, sizeof line.key),
                       GINT_TO_POINTER (is_open));
  while (end < self->lines->len && norn_why_tree_line (self, end)->depth > line.depth)
    end++;
  lines = unfold (self, line, world);
  g_array_remove_range (self->lines, position, end - position);
  g_array_insert_vals (self->lines, position, lines->data, lines->len);
}

guint
norn_why_tree_count (const NornWhyTree *self)
{
  return self->lines->len;
}

const NornWhyLine *
norn_why_tree_line (const NornWhyTree *self, guint position)
{
  return &g_array_index (self->lines, NornWhyLine, position);
}

guint
norn_why_tree_find_parent (const NornWhyTree *self, guint position)
{
  guint depth = norn_why_tree_line (self, position)->depth;

  while (position > 0 && norn_why_tree_line (self, position)->depth >= depth)
    position--;
  return position;
}

const NornReason *
norn_why_tree_find_cause (const NornWhyTree *self)
{
  const NornReason *root = self->lines->len > 0 ? norn_why_tree_line (self, 0)->reason : NULL;
  const NornReason *latest = NULL;

  if (root == NULL)
    return NULL;
  for (const NornReason *child = root->first_child; child != NULL; child = child->next)
    if (child->event != NORN_NONE && child->step != NORN_NONE
        && (latest == NULL || child->step > latest->step))
      latest = child;
  return latest != NULL ? latest : find_step (root, TRUE, 0);
}
