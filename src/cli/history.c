/* A history may have millions of entries but few names, so each name is made ready only once. */
#include "cli/history.h"

#include "cli/output.h"
#include "compiler/build.h"

#define BUFFER_BYTES 65536

/* Either a `text` as it is written, or an event of a storyline. */
typedef struct
{
  const char *text;
  guint32 event, storyline;
} Entry;

typedef void (*EntryVisitor) (gpointer data, const Entry *entry);

typedef struct
{
  GString *buffer;
  GPtrArray *events, *endings; /* of GString; the second is by storyline */
} Listing;

typedef struct
{
  JsonArray *events, *storylines;           /* the second may be NULL */
  GPtrArray *event_nodes, *storyline_nodes; /* of JsonNode */
} Columns;

const char *
norn_find_deed (const NornWorld *world, NornPlace place)
{
  NornStepInfo step;

  if (place.step == 0)
    return NULL;
  step = norn_world_step_info (world, place);
  return step.event == NORN_NONE ? step.statement : NULL;
}

static void
visit_entries (const NornWorld *world, EntryVisitor visit, gpointer data)
{
  NornPlace last = norn_world_place (world);

  for (NornPlace place = { last.branch, 0 }; place.step <= last.step; place.step++)
    {
      NornStepInfo step = place.step > 0 ? norn_world_step_info (world, place)
                                         : (NornStepInfo){ .event = NORN_NONE };
      guint32 count = norn_world_count_occurrences (world, place);

      if (step.event != NORN_NONE || step.statement != NULL)
        visit (data, &(Entry){ step.statement, step.event, step.storyline });
      for (guint32 i = step.event != NORN_NONE; i < count; i++)
        {
          NornOccurrence occurrence = norn_world_occurrence (world, place, i);

          visit (data, &(Entry){ NULL, occurrence.event, occurrence.storyline });
        }
    }
}

static void
free_string (gpointer string)
{
  g_string_free (string, TRUE);
}

static GString *
frame (const char *before, const char *name, const char *after)
{
  g_autofree char *printable = norn_make_printable (name);
  g_autofree char *whole = g_strconcat (before, printable, after, NULL);

  return g_string_new (whole);
}

static void
flush (GString *buffer)
{
  fwrite (buffer->str, 1, buffer->len, stdout);
  g_string_truncate (buffer, 0);
}

static void
list_entry (gpointer data, const Entry *entry)
{
  Listing *self = data;

  if (entry->text != NULL || self->buffer->len > BUFFER_BYTES)
    flush (self->buffer);
  if (entry->text != NULL)
    norn_print_text (stdout, "", entry->text);
  else
    {
      const GString *event = g_ptr_array_index (self->events, entry->event);
      const GString *ending = g_ptr_array_index (self->endings, entry->storyline);

      g_string_append_len (self->buffer, event->str, (gssize) event->len);
      g_string_append_len (self->buffer, ending->str, (gssize) ending->len);
    }
}

void
norn_print_history (const NornWorld *world)
{
  const NornProgram *program = norn_world_program (world);
  g_autoptr (GString) buffer = g_string_new (NULL);
  g_autoptr (GPtrArray) events = g_ptr_array_new_with_free_func (free_string);
  g_autoptr (GPtrArray) endings = g_ptr_array_new_with_free_func (free_string);

  for (guint32 event = 0; event < norn_program_count_events (program); event++)
    g_ptr_array_add (events, frame ("", norn_program_event_name (program, event), ""));
  g_ptr_array_add (endings, g_string_new ("\n"));
  for (guint32 storyline = 1; storyline < norn_world_count_storylines (world); storyline++)
    g_ptr_array_add (endings, frame (" (", norn_world_storyline (world, storyline).name, ")\n"));
  visit_entries (world, list_entry, &(Listing){ buffer, events, endings });
  flush (buffer);
}

static JsonNode *
make_node (const char *text)
{
  return text != NULL ? json_node_init_string (json_node_alloc (), text)
                      : json_node_init_null (json_node_alloc ());
}

static void
add_entry (gpointer data, const Entry *entry)
{
  Columns *self = data;

  json_array_add_element (self->events, entry->text != NULL ? make_node (entry->text)
                                                            : json_node_ref (g_ptr_array_index (
                                                                self->event_nodes, entry->event)));
  if (self->storylines != NULL)
    json_array_add_element (self->storylines, json_node_ref (g_ptr_array_index (
                                                  self->storyline_nodes, entry->storyline)));
}

static void
add_array (JsonBuilder *builder, const char *key, JsonArray *array)
{
  if (array != NULL)
    json_builder_add_value (json_builder_set_member_name (builder, key),
                            json_node_init_array (json_node_alloc (), array));
}

static gboolean
has_each (const NornWorld *world)
{
  return norn_program_count_rulesets (norn_world_program (world)) > 1;
}

static void
add_events (JsonBuilder *builder, const NornWorld *world)
{
  const NornProgram *program = norn_world_program (world);
  g_autoptr (JsonArray) events = json_array_new ();
  g_autoptr (JsonArray) storylines = has_each (world) ? json_array_new () : NULL;
  g_autoptr (GPtrArray) of_events =
      g_ptr_array_new_with_free_func ((GDestroyNotify) json_node_unref);
  g_autoptr (GPtrArray) of_storylines =
      g_ptr_array_new_with_free_func ((GDestroyNotify) json_node_unref);

  for (guint32 event = 0; event < norn_program_count_events (program); event++)
    g_ptr_array_add (of_events, make_node (norn_program_event_name (program, event)));
  g_ptr_array_add (of_storylines, make_node (NULL));
  for (guint32 storyline = 1; storyline < norn_world_count_storylines (world); storyline++)
    g_ptr_array_add (of_storylines, make_node (norn_world_storyline (world, storyline).name));
  visit_entries (world, add_entry, &(Columns){ events, storylines, of_events, of_storylines });
  add_array (builder, "events", events);
  add_array (builder, "storylines_of_events", storylines);
}

/* From the name of a binding, since its storylines share their facts, to a JsonObject of tags. */
static GHashTable *
gather_states (const NornWorld *world)
{
  GHashTable *states =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) json_object_unref);
  NornLabels labels;

  for (guint32 storyline = 0; storyline < norn_world_count_storylines (world); storyline++)
    g_hash_table_insert (states, (gpointer) norn_world_storyline (world, storyline).name,
                         json_object_new ());
  norn_need_memory (norn_world_list_labels (world, NORN_NONE, &labels) == NORN_OK);
  for (const NornLabel *label = labels.at; label != NULL && label < labels.at + labels.count;
       label++)
    {
      JsonObject *state =
          g_hash_table_lookup (states, norn_world_storyline (world, label->storyline).name);

      if (!json_object_has_member (state, label->tag))
        json_object_set_array_member (state, label->tag, json_array_new ());
      json_array_add_string_element (json_object_get_array_member (state, label->tag),
                                     label->label);
    }
  norn_world_free_labels (world, &labels);
  return states;
}

static void
add_state (JsonBuilder *builder, GHashTable *states, const char *name)
{
  json_builder_add_value (
      json_builder_set_member_name (builder, "state"),
      json_node_init_object (json_node_alloc (), g_hash_table_lookup (states, name)));
}

static void
add_storylines (JsonBuilder *builder, const NornWorld *world, GHashTable *states)
{
  json_builder_begin_array (json_builder_set_member_name (builder, "storylines"));
  for (guint32 rank = 1; rank < norn_world_count_storylines (world); rank++)
    {
      NornStorylineInfo info = norn_world_storyline (world, norn_world_storyline_at (world, rank));

      if (!info.has_begun)
        continue;
      json_builder_begin_object (builder);
      norn_add_string (builder, "name", info.name);
      norn_add_string (builder, "ruleset",
                       norn_program_ruleset_name (norn_world_program (world), info.ruleset));
      norn_add_boolean (builder, "active", info.is_active);
      norn_add_boolean (builder, "ended", info.has_ended);
      add_state (builder, states, info.name);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
}

void
norn_print_history_as_json (const NornWorld *world, JsonArray *story)
{
  g_autoptr (JsonBuilder) builder = norn_begin_json ();
  g_autoptr (GHashTable) states = gather_states (world);

  norn_add_int (builder, "seed", (gint64) norn_world_config (world).seed);
  add_events (builder, world);
  add_array (builder, "story", story);
  norn_add_boolean (builder, "ended", norn_world_status (world) == NORN_ENDED);
  norn_add_boolean (builder, "stalled", norn_world_status (world) == NORN_STALLED);
  add_state (builder, states, "");
  norn_add_number (builder, "time", norn_world_time (world, norn_world_place (world)));
  if (has_each (world))
    add_storylines (builder, world, states);
  norn_print_json (builder);
}
