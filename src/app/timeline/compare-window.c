#include "app/timeline/compare-window.h"

#include <glib/gi18n.h>

#include "app/model/fact-table.h"
#include "app/model/quest-news.h"
#include "app/model/step-changes.h"
#include "app/model/step-text.h"
#include "app/model/storylines.h"
#include "app/model/worker.h"
#include "app/timeline/quest-surplus.h"
#include "app/widgets/row-list.h"
#include "compiler/build.h"

#define MAX_TOLD_CHANGES 12
#define MAX_TOLD_NEWS 3

typedef struct Side Side;
struct Side
{
  NornCompareWindow *window;
  Side *other;
  GtkDropDown *chooser;
  NornRowList *labels, *steps;
  NornPlace end;
  GArray *surplus;
  GPtrArray *quests;    /* likewise, as text */
  NornFactTable *facts; /* likewise, or NULL until a worker has listed them */
};

struct _NornCompareWindow
{
  AdwWindow parent_instance;
  GtkLabel *steps_heading;
  GtkStringList *branches;
  Side sides[2];

  NornPlayback *playback;
  /* A copy, which can go to the branches' ends without moving the playhead. */
  NornCompilation *compilation;
  NornWorld *world;
  guint32 shared;
  GCancellable *listing;
};

typedef struct
{
  NornHeldWorld *held;
  guint32 branches[2];
  NornFactTable *facts[2];
} FactJob;

G_DEFINE_FINAL_TYPE (NornCompareWindow, norn_compare_window, ADW_TYPE_WINDOW)

static void
fill_label (gpointer data, guint position, NornRow *row)
{
  const Side *side = data;

  if (position < side->quests->len)
    row->text = g_strdup (g_ptr_array_index (side->quests, position));
  else if (position - side->quests->len < side->surplus->len)
    {
      const NornTally *tally =
          &g_array_index (side->surplus, NornTally, position - side->quests->len);

      row->text = norn_add_storyline (norn_tally_title (tally, TRUE), side->window->world,
                                      tally->storyline);
    }
  else
    row->text = g_strdup (
        norn_fact_table_read (side->facts, position - side->quests->len - side->surplus->len).text);
  row->is_heading = TRUE;
}

static gboolean
is_same_choice (NornStepInfo step, NornStepInfo other)
{
  if (step.kind == NORN_STEP_MOVED || step.kind == NORN_STEP_PLAYED || step.kind == NORN_STEP_TICK)
    return step.kind == other.kind && g_strcmp0 (step.statement, other.statement) == 0
           && step.outcome == other.outcome;
  return step.event != NORN_NONE && step.event == other.event && step.outcome == other.outcome
         && step.storyline == other.storyline;
}

/* The events that a step set off, and what became of the quests; or NULL. */
static char *
tell_consequences (const NornWorld *world, NornPlace place)
{
  g_autofree char *autos = norn_step_autos_text (world, place, MAX_TOLD_NEWS),
                  *news = norn_step_news_text (world, place, MAX_TOLD_NEWS);

  return autos != NULL ? g_strjoin ("\n", autos, news, NULL) : g_steal_pointer (&news);
}

static void
fill_step (gpointer data, guint position, NornRow *row)
{
  const Side *side = data;
  const NornWorld *world = side->window->world;
  guint32 number = side->window->shared + 1 + position;
  NornPlace place = { side->end.branch, number };
  NornStepInfo step = norn_world_step_info (world, place);
  g_autofree char *title = norn_step_title (world, step);

  row->text = g_strdup_printf ("%u\u2002%s", number, title);

  row->note = norn_step_note (step.kind == NORN_STEP_REFUSED || step.kind == NORN_STEP_VOID_MOVE
                                  ? (NornStepInfo){ NORN_STEP_DRAWN }
                                  : step);
  if (step.kind == NORN_STEP_TICK)
    row->note = norn_time_text (world, place);
  if (step.kind == NORN_STEP_VOID_MOVE)
    row->detail = norn_step_note (step);
  else if (step.kind == NORN_STEP_PROPOSED)
    row->detail = norn_step_count_text (world, place);
  else
    row->detail = tell_consequences (world, place);
  row->always_wraps = row->detail != NULL && step.kind != NORN_STEP_PROPOSED;
  row->tooltip = norn_step_changes_text (world, place, MAX_TOLD_CHANGES);
  if (number <= side->other->end.step
      && is_same_choice (
          step, norn_world_step_info (world, (NornPlace){ side->other->end.branch, number })))
    {
      row->style = "quiet";
      if (row->note == NULL)
        row->note = g_strdup (_ ("Same"));
    }
}

static void
on_step_activated (Side *side, guint position)
{
  NornCompareWindow *self = side->window;

  norn_playback_seek (self->playback, (NornPlace){ side->end.branch, self->shared + 1 + position });
  gtk_window_close (GTK_WINDOW (self));
}

static void
show_surplus (Side *side)
{
  norn_row_list_update (
      side->labels, side->quests->len + side->surplus->len + norn_fact_table_count (side->facts),
      side->facts != NULL || side->window->listing == NULL ? _ ("Nothing that the other lacks")
                                                           : _ ("Comparing…"));
}

static void
free_job (gpointer data)
{
  FactJob *job = data;

  norn_held_world_unref (job->held);
  for (guint i = 0; i < 2; i++)
    g_clear_pointer (&job->facts[i], norn_fact_table_unref);
  g_free (job);
}

static void
list_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  FactJob *job = data;

  for (guint i = 0; i < 2; i++)
    job->facts[i] =
        norn_fact_table_list_surplus (job->held->world, job->branches[i], job->branches[1 - i]);
  g_task_return_boolean (task, TRUE);
}

static void
on_listed (GObject *source, GAsyncResult *result, gpointer data)
{
  FactJob *job = g_task_get_task_data (G_TASK (result));
  Side *sides = data;

  if (!g_task_propagate_boolean (G_TASK (result), NULL))
    return;
  for (guint i = 0; i < 2; i++)
    {
      sides[i].facts = g_steal_pointer (&job->facts[i]);
      show_surplus (&sides[i]);
    }
}

/* One step can change a million facts. */
static void
list_facts (NornCompareWindow *self)
{
  g_autoptr (GTask) task = NULL;
  FactJob *job = g_new (FactJob, 1);

  *job = (FactJob){ norn_held_world_copy (&(NornHeldWorld){ self->compilation, self->world }),
                    { self->sides[0].end.branch, self->sides[1].end.branch } };
  g_cancellable_cancel (self->listing);
  g_clear_object (&self->listing);
  self->listing = g_cancellable_new ();
  task = g_task_new (NULL, self->listing, on_listed, self->sides);
  g_task_set_task_data (task, job, free_job);
  norn_run_on_worker (task, list_in_thread);
}

static void
compare (NornCompareWindow *self)
{
  g_autofree char *heading = NULL;

  for (Side *side = self->sides; side < self->sides + 2; side++)
    {
      side->end.branch = gtk_drop_down_get_selected (side->chooser);
      side->end.step = norn_world_branch (self->world, side->end.branch).length;
    }
  self->shared = norn_world_last_shared_step (self->world, self->sides[0].end.branch,
                                              self->sides[1].end.branch);
  heading = self->shared > 0
                ? g_strdup_printf (_ ("Steps Since They Parted After Step %u"), self->shared)
                : g_strdup (_ ("Steps From the Start"));
  gtk_label_set_text (self->steps_heading, heading);

  if (norn_world_count_relations (self->world) > 0)
    list_facts (self);
  for (Side *side = self->sides; side < self->sides + 2; side++)
    {
      g_clear_pointer (&side->surplus, g_array_unref);
      g_clear_pointer (&side->quests, g_ptr_array_unref);
      side->quests = norn_list_quest_surplus (self->world, side->end, side->other->end);
      side->surplus = norn_tally_surplus (self->world, side->end, side->other->end);
      g_clear_pointer (&side->facts, norn_fact_table_unref);
      show_surplus (side);
      norn_row_list_update (side->steps, side->end.step - self->shared, _ ("No steps of its own"));
    }
}

static void
set_up_side (NornCompareWindow *self, guint index, const char *prefix, guint32 branch)
{
  static const char *const parts[] = { "chooser", "labels", "steps" };
  Side *side = &self->sides[index];
  gpointer children[G_N_ELEMENTS (parts)];

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      g_autofree char *name = g_strconcat (prefix, parts[i], NULL);

      children[i] =
          gtk_widget_get_template_child (GTK_WIDGET (self), NORN_TYPE_COMPARE_WINDOW, name);
    }
  *side = (Side){ self, &self->sides[1 - index], children[0], children[1], children[2] };
  norn_row_list_set_source (side->labels, fill_label, side);
  norn_row_list_set_source (side->steps, fill_step, side);
  gtk_drop_down_set_selected (side->chooser, branch);
  g_signal_connect_swapped (side->steps, "activated", G_CALLBACK (on_step_activated), side);
  g_signal_connect_object (side->chooser, "notify::selected", G_CALLBACK (compare), self,
                           G_CONNECT_SWAPPED);
}

static void
norn_compare_window_dispose (GObject *object)
{
  g_cancellable_cancel (NORN_COMPARE_WINDOW (object)->listing);
  G_OBJECT_CLASS (norn_compare_window_parent_class)->dispose (object);
}

static void
norn_compare_window_finalize (GObject *object)
{
  NornCompareWindow *self = NORN_COMPARE_WINDOW (object);

  for (Side *side = self->sides; side < self->sides + 2; side++)
    {
      g_clear_pointer (&side->surplus, g_array_unref);
      g_clear_pointer (&side->quests, g_ptr_array_unref);
      g_clear_pointer (&side->facts, norn_fact_table_unref);
    }
  g_clear_object (&self->listing);
  norn_world_free (self->world);
  norn_compilation_unref (self->compilation);
  g_object_unref (self->playback);
  G_OBJECT_CLASS (norn_compare_window_parent_class)->finalize (object);
}

static void
norn_compare_window_class_init (NornCompareWindowClass *class)
{
  static const char *const parts[] = { "left_chooser",  "left_labels",  "left_steps",
                                       "right_chooser", "right_labels", "right_steps" };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = norn_compare_window_dispose;
  G_OBJECT_CLASS (class)->finalize = norn_compare_window_finalize;
  g_type_ensure (NORN_TYPE_ROW_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/timeline/compare-window.ui");
  gtk_widget_class_bind_template_child (widget_class, NornCompareWindow, steps_heading);
  gtk_widget_class_bind_template_child (widget_class, NornCompareWindow, branches);
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    gtk_widget_class_bind_template_child_full (widget_class, parts[i], FALSE, 0);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
norn_compare_window_init (NornCompareWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWindow *
norn_compare_window_new (GtkWindow *parent, NornSession *session)
{
  NornPlayback *playback = norn_session_get_playback (session);
  NornCompareWindow *self = g_object_new (NORN_TYPE_COMPARE_WINDOW, "transient-for", parent, NULL);
  guint32 branch = MAX (1, norn_world_place (norn_playback_get_world (playback)).branch);

  self->playback = g_object_ref (playback);
  self->compilation = norn_compilation_ref (norn_playback_get_compilation (playback));
  norn_need_memory (norn_world_copy (norn_playback_get_world (playback), &self->world) == NORN_OK);
  for (guint32 i = 0; i < norn_world_count_branches (self->world); i++)
    gtk_string_list_take (self->branches,
                          norn_simulator_name_branch (norn_session_get_simulator (session), i));

  set_up_side (self, 0, "left_", norn_world_branch (self->world, branch).parent);
  set_up_side (self, 1, "right_", branch);
  compare (self);
  return GTK_WINDOW (self);
}
