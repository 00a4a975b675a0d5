/* A link goes with the test that it turns, and an influence goes whole. Several may share a string,
 * so they are taken out one at a time from the last, and what differs in the end is the patch. */
#include <glib/gi18n-lib.h>
#include <string.h>

#include "analysis/network/link-edits.h"
#include "compiler/names.h"

static gboolean
is_within (NornRange range, guint32 index)
{
  return range.start <= index && index < range.end;
}

/* The tests that go with one, and all that its section has. */
static NornRange
find_company (const NornProgram *program, guint32 event, guint32 test, NornRange *out_section)
{
  NornRange influences = program->events.at[event].influences;

  *out_section = program->events.at[event].preconditions;
  for (guint32 i = influences.start; i < influences.end; i++)
    if (is_within (program->influences.at[i].tests, test))
      {
        *out_section = (NornRange){ program->influences.at[influences.start].tests.start,
                                    program->influences.at[influences.end - 1].tests.end };
        return program->influences.at[i].tests;
      }
  return (NornRange){ test, test + 1 };
}

static gboolean
check_link (const NornNetwork *network, const NornLink *link, GError **error)
{
  guint32 junction = link->to >= network->n_events ? link->to : link->from;
  const char *name = norn_network_node_name (network, junction);

  if (norn_network_node_is (network, junction, NORN_JUNCTION_RULES))
    return norn_refuse_edit (
        error, _ ("This link goes through the rules for “%s”. Change it in the source."), name);
  if (norn_network_node_is (network, junction, NORN_JUNCTION_QUEST))
    return norn_refuse_edit (
        error, _ ("This link goes through the quest “%s”. Change it in the source."), name);
  if (norn_network_node_is (network, junction, NORN_JUNCTION_BEGINNING))
    return norn_refuse_edit (
        error, _ ("This link goes through the “each” of “%s”. Change it in the source."), name);
  if (link->to >= network->n_events)
    return norn_refuse_edit (
        error,
        _ ("This link is an effect on “%s”, which many events read. Change it in the source."),
        name);
  if (link->test == NORN_NONE || network->program->tests.at[link->test].tag == NORN_NONE)
    return norn_refuse_edit (error, _ ("This link is part of a clause. Change it in the source."));
  return TRUE;
}

static NornSource *
copy_source (gpointer source, const char *path)
{
  return norn_source_copy (source);
}

/* Among those of one tag, the tests are in the order of the entries. */
static NornSource *
remove_test (const NornNetwork *network, guint32 event, guint32 test, NornSource *source,
             GString *account, GError **error)
{
  const NornProgram *program = network->program;
  const char *tag = norn_catalog_name (&program->catalog, program->tests.at[test].tag);
  gboolean is_needed = is_within (program->events.at[event].preconditions, test);
  g_autoptr (NornEventBatch) batch =
      norn_event_batch_new (network->compilation, copy_source, source);
  g_autoptr (NornPatch) patch = NULL;
  g_autoptr (GArray) entries = NULL;
  NornOpenEvent open;
  NornRange section;
  guint rank = 0;

  find_company (program, event, test, &section);
  for (guint32 i = section.start; i < test; i++)
    rank += program->tests.at[i].tag == program->tests.at[test].tag;
  if (!norn_event_batch_open (batch, event, &open, error))
    return NULL;
  entries =
      norn_list_entries (open.text, open.event, is_needed ? NORN_PRECONDITIONS : NORN_INFLUENCES);
  for (guint i = 0; i < entries->len; i++)
    {
      const NornEntry *entry = &g_array_index (entries, NornEntry, i);
      g_autofree char *own = norn_name_normalize (entry->phrase.tag, -1);
      const char *string = entry->string->string;

      if (entry->is_unread || !g_str_equal (own, tag) || rank-- > 0)
        continue;
      g_string_append_printf (account, "%s%s: %.*s", account->len > 0 ? ", " : "", tag,
                              (int) (is_needed ? entry->end - entry->start : strlen (string)),
                              string + (is_needed ? entry->start : 0));
      (is_needed ? norn_remove_entry : norn_remove_influence) (open.text, open.editor, entry);
      patch = norn_event_batch_finish (batch, error);
      return patch != NULL ? norn_patch_apply (patch, source) : NULL;
    }
  norn_refuse_stale_edit (error);
  return NULL;
}

static gboolean
can_cut (const char *text, guint byte)
{
  return (text[byte] & 0xC0) != 0x80 && (byte == 0 || text[byte - 1] != '\r');
}

static NornPatch *
find_difference (const NornSource *before, const NornSource *after)
{
  const char *old = norn_source_text (before), *new = norn_source_text (after);
  guint start = 0, end = norn_source_length (before), new_end = norn_source_length (after);
  NornPatch *patch = norn_patch_new ();
  g_autofree char *text = NULL;

  while (start < MIN (end, new_end) && old[start] == new[start])
    start++;
  while (start > 0 && !can_cut (old, start))
    start--;
  for (; MIN (end, new_end) > start && old[end - 1] == new[new_end - 1]; end--)
    new_end--;
  for (; old[end] != '\0' && !(can_cut (old, end) && can_cut (new, new_end)); end++)
    new_end++;
  text = g_strndup (new + start, new_end - start);
  norn_patch_replace (patch, before, start, end, text);
  return patch;
}

static char *
give_account (const NornNetwork *network, const NornLink *broken, const guint8 *goes,
              const char *tests)
{
  GString *text = g_string_new (NULL);
  guint32 last = NORN_NONE;
  guint others = 0;

  g_string_printf (text, _ ("Removed “%s” from “%s”."), tests,
                   norn_network_node_name (network, broken->to));
  for (guint i = 0; i < network->links->len; i++)
    {
      const NornLink *link = norn_network_link (network, i);

      if (link->to == broken->to && link->test != NORN_NONE && goes[link->test]
          && link->from != broken->from && link->from != last)
        {
          last = link->from;
          others++;
        }
    }
  if (others > 0)
    g_string_append_printf (g_string_append_c (text, ' '),
                            last == broken->to ? _ ("It no longer bears on itself that way either.")
                                               : _ ("The link from “%s” went with it."),
                            norn_network_node_name (network, last));
  if (others > 1)
    g_string_append_printf (g_string_append_c (text, ' '),
                            g_dngettext (GETTEXT_PACKAGE, "So did %u other link.",
                                         "So did %u other links.", others - 1),
                            others - 1);
  return g_string_free (text, FALSE);
}

NornSpan
norn_locate_link (const NornNetworkMap *map, guint edge)
{
  const NornNetwork *network = map->network;
  const NornLink *link =
      norn_network_link (network, norn_network_map_edge (map, edge)->links.start);
  const NornJunction *junction = norn_network_junction (network, MAX (link->from, link->to));

  if (junction != NULL && junction->source.line > 0)
    return junction->source;
  if (link->test != NORN_NONE)
    return network->program->tests.at[link->test].span;
  if (MIN (link->from, link->to) >= network->n_events)
    return (NornSpan){ 0 };
  return network->program->events.at[link->to < network->n_events ? link->to : link->from].span;
}

NornPatch *
norn_break_link (const NornNetworkMap *map, guint edge, NornReadFunc read, gpointer data,
                 char **out_account, GError **error)
{
  const NornNetwork *network = map->network;
  const NornProgram *program = network->program;
  NornRange links = norn_network_map_edge (map, edge)->links, section;
  const NornLink *first = norn_network_link (network, links.start);
  g_autofree guint8 *goes = g_new0 (guint8, program->tests.count + 1);
  g_autoptr (GString) tests = g_string_new (NULL);
  g_autoptr (NornSource) before = NULL, after = NULL;
  const NornSource *compiled;

  for (; links.start < links.end; links.start++)
    {
      const NornLink *link = norn_network_link (network, links.start);
      NornRange company;

      if (map->scope.tag != NORN_NONE && link->tag != map->scope.tag)
        continue;
      if (!check_link (network, link, error))
        return NULL;
      company = find_company (program, link->to, link->test, &section);
      memset (goes + company.start, TRUE, norn_range_length (company));
    }
  compiled =
      norn_compilation_source (network->compilation, program->events.at[first->to].span.file);
  before = read (data, norn_source_path (compiled));
  if (before == NULL || !norn_source_equal (before, compiled))
    {
      norn_refuse_stale_edit (error);
      return NULL;
    }
  after = copy_source (before, NULL);
  for (guint32 test = program->tests.count; test-- > 0;)
    if (goes[test] && find_company (program, first->to, test, &section).start == test)
      {
        g_autoptr (NornSource) source = after;

        if ((after = remove_test (network, first->to, test, source, tests, error)) == NULL)
          return NULL;
      }
  *out_account = give_account (network, first, goes, tests->str);
  return find_difference (before, after);
}
