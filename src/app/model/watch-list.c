#include "app/model/watch-list.h"

#include <glib/gstdio.h>

#define FORMAT_VERSION 1
#define GROUP "Norn Watches"

/* No column has a name like these. */
static const struct
{
  guint column;
  const char *name;
} special_charts[] = {
  { NORN_CHART_LAST_NUMBER, "" },
  { NORN_CHART_COUNT, "*count" },
  { NORN_CHART_NOTHING, "*nothing" },
};

static void
free_watched (gpointer data)
{
  NornWatched *watched = data;

  norn_request_free (watched->clause);
  g_strfreev (watched->columns);
  g_free (watched->problem);
  g_free (watched->text);
  g_free (watched);
}

static const char *
name_chart (const NornWatched *watched)
{
  for (guint i = 0; i < G_N_ELEMENTS (special_charts); i++)
    if (special_charts[i].column == watched->charted)
      return special_charts[i].name;
  return watched->columns[watched->charted];
}

/* `chart` may be NULL. */
static NornWatched *
new_watched (const char *text, const char *chart)
{
  NornWatched *watched = g_new (NornWatched, 1);
  g_autoptr (GError) error = NULL;

  *watched = (NornWatched){ g_strdup (text), norn_request_parse_clause (text, &error),
                            .charted = NORN_CHART_LAST_NUMBER };
  watched->problem = error != NULL ? g_strdup (error->message) : NULL;
  watched->columns =
      watched->clause != NULL ? norn_clause_name_columns (watched->clause) : g_new0 (char *, 1);
  for (guint i = 0; i < G_N_ELEMENTS (special_charts); i++)
    if (g_strcmp0 (chart, special_charts[i].name) == 0)
      watched->charted = special_charts[i].column;
  for (guint i = 0; watched->columns[i] != NULL; i++)
    if (g_strcmp0 (chart, watched->columns[i]) == 0)
      watched->charted = i;
  return watched;
}

NornWatchList *
norn_watch_list_load (const char *project)
{
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, project, -1);
  g_autofree char *name = g_strconcat (hash, ".ini", NULL);
  g_autoptr (GKeyFile) file = g_key_file_new ();
  NornWatchList *self = g_new (NornWatchList, 1);
  g_auto (GStrv) groups = NULL;

  *self =
      (NornWatchList){ g_filename_to_uri (project, NULL, NULL),
                       g_build_filename (g_get_user_state_dir (), "norn", "watches", name, NULL),
                       g_ptr_array_new_with_free_func (free_watched) };
  if (g_key_file_load_from_file (file, self->path, G_KEY_FILE_NONE, NULL)
      && g_key_file_get_integer (file, GROUP, "Version", NULL) == FORMAT_VERSION)
    groups = g_key_file_get_groups (file, NULL);
  for (guint i = 0; groups != NULL && groups[i] != NULL; i++)
    {
      g_autofree char *text = g_key_file_get_string (file, groups[i], "Clause", NULL);
      g_autofree char *chart = g_key_file_get_string (file, groups[i], "Chart", NULL);

      if (text != NULL)
        g_ptr_array_add (self->all, new_watched (text, chart));
    }
  return self;
}

gboolean
norn_watch_list_save (const NornWatchList *self, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (self->path);
  g_autoptr (GKeyFile) file = g_key_file_new ();

  g_key_file_set_integer (file, GROUP, "Version", FORMAT_VERSION);
  g_key_file_set_string (file, GROUP, "Project", self->project);
  for (guint i = 0; i < self->all->len; i++)
    {
      g_autofree char *group = g_strdup_printf ("Watch %u", i + 1);

      g_key_file_set_string (file, group, "Clause", norn_watch_list_at (self, i)->text);
      g_key_file_set_string (file, group, "Chart", name_chart (norn_watch_list_at (self, i)));
    }
  /* If this fails, so does the next, with a reason. */
  g_mkdir_with_parents (folder, 0700);
  return g_key_file_save_to_file (file, self->path, error);
}

void
norn_watch_list_free (NornWatchList *self)
{
  g_ptr_array_unref (self->all);
  g_free (self->project);
  g_free (self->path);
  g_free (self);
}

static gboolean
has_text (gconstpointer watched, gconstpointer text)
{
  return g_str_equal (((const NornWatched *) watched)->text, text);
}

guint
norn_watch_list_put (NornWatchList *self, guint index, const char *text, NornSpan *out_span,
                     GError **error)
{
  g_autoptr (NornRequest) clause = norn_request_locate_clause (text, out_span, error);
  NornWatched *old = norn_watch_list_at (self, index);
  guint twin;

  if (clause == NULL)
    return G_MAXUINT;
  text = norn_request_text (clause);
  if (!g_ptr_array_find_with_equal_func (self->all, text, has_text, &twin))
    {
      twin = MIN (index, self->all->len);
      g_ptr_array_insert (self->all, (gint) twin,
                          new_watched (text, old != NULL ? name_chart (old) : NULL));
    }
  else if (twin == index)
    return twin;
  else if (old != NULL && twin > index)
    twin--;
  if (old != NULL)
    g_ptr_array_remove (self->all, old);
  return twin;
}

void
norn_watch_list_check (NornWatchList *self, const NornWorld *world)
{
  for (guint i = 0; i < self->all->len; i++)
    {
      NornWatched *watched = norn_watch_list_at (self, i);

      if (watched->clause == NULL)
        continue;
      g_free (watched->problem);
      watched->problem =
          world != NULL ? norn_request_check_relations (watched->clause, world) : NULL;
    }
}
