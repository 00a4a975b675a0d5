#include "app/rules/proof-view.h"

#include <glib/gi18n.h>

#include "analysis/proof.h"
#include "app/rules/diagram-view.h"
#include "app/rules/inquiry.h"

#define NODE_WIDTH 136
#define RULE_WIDTH 76
#define CHARACTERS_PER_LINE 16
#define MAX_LINES 4

struct _NornProofView
{
  AdwBin parent_instance;
  NornDiagramView *view;

  NornSession *session;
  NornInquiry *inquiry;
  NornProof *proof;   /* of the inquiry's reason, or NULL */
  GHashTable *opened; /* the keys of the nodes that the user has opened */
};

G_DEFINE_FINAL_TYPE (NornProofView, norn_proof_view, ADW_TYPE_BIN)

static const NornLegendEntry legend[] = {
  [NORN_PROOF_SUPPORTS] = { NORN_STROKE_PLAIN, N_ ("Supports") },
  [NORN_PROOF_HINDERS] = { NORN_STROKE_BAR, N_ ("Prevents") },
  [NORN_PROOF_REPLACES] = { NORN_STROKE_LOWERS, N_ ("Holds instead") },
};

/* A rule is a node only if it fails, or overrides. */
static char *
name_rule (const NornProofNode *node)
{
  return g_strdup_printf (node->fails ? _ ("Rule on line %u") : _ ("Override on line %u"),
                          node->reason->source.line);
}

/* A zero-width space lets a line break after a bracket, and not within a name. */
static char *
name_fact (const NornReason *reason)
{
  g_autofree char *shortened = norn_shorten (reason->fact != NULL ? reason->fact : reason->text);
  GString *text = g_string_new (shortened);

  g_string_replace (text, "(", "(\u200b", 0);
  return g_string_free (text, FALSE);
}

/* A title wraps between words, so a long name leaves the lines around it short. */
static guint
count_lines (const char *title)
{
  guint lines = 1, used = 0, word = 0;

  for (; *title != '\0'; title = g_utf8_next_char (title))
    if (*title == ' ' || g_str_has_prefix (title, "\u200b"))
      {
        used += *title == ' ';
        word = 0;
      }
    else
      {
        word++;
        if (++used > CHARACTERS_PER_LINE)
          {
            lines++;
            used = word = word > CHARACTERS_PER_LINE ? 1 : word;
          }
      }
  return lines;
}

static const char *
word_badge (const NornProofNode *node)
{
  if (node->reason->kind == NORN_REASON_ABSENCE)
    return _ ("absent");
  if (node->reason->kind == NORN_REASON_HIDDEN)
    return _ ("hidden");
  if (node->ground != NULL && node->ground->kind == NORN_REASON_ORIGIN)
    return node->ground->next != NULL && node->ground->next->kind == NORN_REASON_HIDDEN
               ? _ ("rolled")
               : _ ("stated");
  return node->fails && node->reason->kind == NORN_REASON_TEST ? _ ("fails") : NULL;
}

static void
add_node (NornDiagram *diagram, const NornProofNode *node)
{
  const NornReason *reason = node->reason;
  gboolean is_subject = diagram->nodes->len == 0;
  gboolean is_rule = reason->kind == NORN_REASON_RULE && !is_subject;
  char *title = is_rule ? name_rule (node) : name_fact (reason);
  guint lines = count_lines (title);
  NornDiagramNode look = {
    .key = g_strdup (node->key),
    .title = title,
    .left_badge = g_strdup (node->is_closed ? "+" : NULL),
    .right_badge = g_strdup (word_badge (node)),
    .description =
        g_strjoin ("\n", reason->text, node->ground != NULL ? node->ground->text : NULL, NULL),
    .look = { .state = reason->kind == NORN_REASON_FACT ? NORN_NODE_LIVE
                       : reason->fact != NULL           ? NORN_NODE_DIM
                                                        : NORN_NODE_HUB,
              .glow = is_subject ? 0.2F : 0,
              .fails = node->fails },
  };

  if (node->left_out > 0)
    look.left_badge = g_strdup_printf (_ ("%u more"), node->left_out);
  norn_diagram_add_node (diagram, look, is_rule ? RULE_WIDTH : NODE_WIDTH,
                         is_rule ? 2 : CLAMP (lines, 2, MAX_LINES));
}

static void
update_hint (NornProofView *self)
{
  const char *hint = norn_inquiry_get_excuse (self->inquiry);

  if (hint == NULL)
    hint = norn_inquiry_get_caption (self->inquiry);
  norn_diagram_view_set_hint (
      self->view,
      hint != NULL ? hint : _ ("Double-click a node with a + to open it. Dashed nodes fail."));
  if (self->proof == NULL && norn_inquiry_get_excuse (self->inquiry) != NULL)
    norn_diagram_view_show_message (self->view, _ ("No Proof to Show"), hint);
  else if (self->proof == NULL)
    norn_diagram_view_show_message (
        self->view, _ ("Select a Fact"),
        _ ("Select a fact in the World pane, or type one in the Why pane, to see what it rests on."));
}

/* The subject is on the left, as in a tree, so that it stays in place as the proof grows. */
static void
draw (NornProofView *self, gboolean starts_afresh)
{
  NornDiagram *diagram = norn_diagram_new (NORN_GRAPH_RIGHTWARD);

  g_clear_pointer (&self->proof, norn_proof_free);
  self->proof =
      norn_proof_new (norn_inquiry_get_world (self->inquiry),
                      norn_inquiry_get_reason (self->inquiry), self->opened, NORN_QUICK_BUDGET);
  for (guint i = 0; i < self->proof->nodes->len; i++)
    add_node (diagram, norn_proof_node (self->proof, i));
  for (guint i = 0; i < self->proof->links->len; i++)
    {
      const NornProofLink *link = &g_array_index (self->proof->links, NornProofLink, i);

      norn_diagram_add_edge (diagram,
                             (NornGraphEdge){ link->premise, link->conclusion, NORN_EDGE_BACKWARD },
                             legend[link->kind].stroke, g_strdup (link->reason->text));
    }
  if (starts_afresh)
    norn_diagram_view_select (self->view, NULL);
  norn_diagram_view_show (self->view, diagram, starts_afresh);
}

/* A label or a fact of quests is one of the rules' too, wherever they know of it. */
static gboolean
has_proof (NornProofView *self)
{
  const NornSubject *subject = norn_inquiry_get_subject (self->inquiry);
  const NornReason *reason = norn_inquiry_get_reason (self->inquiry);

  return reason != NULL
         && (norn_subject_is_of_rules (subject) || subject->tag != NULL
             || subject->quest_fact != NULL);
}

static void
on_answered (NornProofView *self, gboolean has_new_subject)
{
  gboolean starts_afresh = has_new_subject || self->proof == NULL;

  g_clear_pointer (&self->proof, norn_proof_free);
  if (has_new_subject)
    g_hash_table_remove_all (self->opened);
  if (has_proof (self))
    draw (self, starts_afresh);
  update_hint (self);
}

/* The diagram on show may be of an earlier proof. */
static const NornProofNode *
find_node (NornProofView *self, const NornDiagramNode *shown)
{
  for (guint i = 0; shown != NULL && self->proof != NULL && i < self->proof->nodes->len; i++)
    if (g_str_equal (norn_proof_node (self->proof, i)->key, shown->key))
      return norn_proof_node (self->proof, i);
  return NULL;
}

static void
on_node_selected (NornProofView *self, const NornDiagramNode *shown)
{
  const NornProofNode *node = find_node (self, shown);

  if (node != NULL)
    norn_session_reveal (self->session, norn_inquiry_get_compilation (self->inquiry),
                         (node->ground != NULL ? node->ground : node->reason)->source, FALSE);
}

/* A fact that is too much work to open here becomes the subject, which a worker explains. */
static void
on_node_activated (NornProofView *self, const NornDiagramNode *shown)
{
  const NornProofNode *node = find_node (self, shown);

  if (node == NULL || norn_inquiry_get_world (self->inquiry) == NULL)
    return;
  if (node->is_closed && g_hash_table_add (self->opened, g_strdup (node->key)))
    {
      g_autofree char *key = g_strdup (node->key);

      draw (self, FALSE);
      node = find_node (self, &(NornDiagramNode){ key });
    }
  if (node != NULL && node->is_closed && node->reason->fact != NULL)
    norn_playback_select_clause (norn_session_get_playback (self->session), node->reason->fact);
}

static void
norn_proof_view_dispose (GObject *object)
{
  NornProofView *self = NORN_PROOF_VIEW (object);

  if (self->inquiry != NULL)
    g_object_run_dispose (G_OBJECT (self->inquiry));
  g_clear_pointer (&self->proof, norn_proof_free);
  g_clear_pointer (&self->opened, g_hash_table_unref);
  g_clear_object (&self->inquiry);
  g_clear_object (&self->session);
  G_OBJECT_CLASS (norn_proof_view_parent_class)->dispose (object);
}

static void
norn_proof_view_class_init (NornProofViewClass *class)
{
  G_OBJECT_CLASS (class)->dispose = norn_proof_view_dispose;
}

static void
norn_proof_view_init (NornProofView *self)
{
  self->opened = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->view = norn_diagram_view_new (_ ("Proof"), legend, G_N_ELEMENTS (legend));
  g_signal_connect_swapped (self->view, "node-selected", G_CALLBACK (on_node_selected), self);
  g_signal_connect_swapped (self->view, "node-activated", G_CALLBACK (on_node_activated), self);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->view));
}

void
norn_proof_view_set_session (NornProofView *self, NornSession *session)
{
  self->session = g_object_ref (session);
  self->inquiry = norn_inquiry_new (norn_session_get_playback (session), GTK_WIDGET (self));
  g_signal_connect_swapped (self->inquiry, "answered", G_CALLBACK (on_answered), self);
  g_signal_connect_swapped (self->inquiry, "delayed", G_CALLBACK (update_hint), self);
}
