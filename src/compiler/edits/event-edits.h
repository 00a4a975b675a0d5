/* A ruleset as it is written, and edits of its list of events. event-entries.h edits within one.
 *
 * An edit adds its changes to an editor from norn_ruleset_text_edit(), so several can make one
 * patch; norn_json_editor_finish() then gives that. A refusal is a NORN_EDIT_ERROR.
 */
#pragma once

#include "compiler/edits/json-parts.h"

typedef struct
{
  const NornSource *source;
  const NornProgram *program; /* the project as it last compiled, or NULL */
  NornJsonDocument *document;
  const NornJson *root;
  const NornJson *events; /* an array, or NULL */
} NornRulesetText;

/* It borrows both. The text may have mistakes. */
NornRulesetText *norn_ruleset_text_read (const NornSource *source, const NornProgram *program);
/* Quicker, but good only for the event at `byte` and for what is outside the events. */
NornRulesetText *norn_ruleset_text_skim (const NornSource *source, const NornProgram *program,
                                         guint byte);
void norn_ruleset_text_free (NornRulesetText *text);
NornJsonEditor *norn_ruleset_text_edit (const NornRulesetText *text);

/* These give an object, or NULL. */
const NornJson *norn_ruleset_text_find_event (const NornRulesetText *text, const char *name);
const NornJson *norn_ruleset_text_event_at (const NornRulesetText *text, guint byte);
/* Whether a tag holds a number. */
gboolean norn_ruleset_text_has_variable (const NornRulesetText *text, const char *tag);

/* `stem`, with a number after it if an event or an action of the project has that name. */
char *norn_make_event_name (const NornRulesetText *text, const char *stem);
/* For the duplicate of an event that has a name. */
char *norn_make_copy_name (const NornRulesetText *text, const NornJson *event);
/* Refuses a name that is taken by another than `event`, which may be NULL. */
gboolean norn_check_event_name (const NornRulesetText *text, const NornJson *event,
                                const char *name, GError **error);

/* These two send the designer to the new event. A name of NULL is made up. */
gboolean norn_add_event (const NornRulesetText *text, NornJsonEditor *editor, const char *name,
                         GError **error);
gboolean norn_duplicate_event (const NornRulesetText *text, NornJsonEditor *editor,
                               const NornJson *event, const char *name, GError **error);
void norn_delete_event (const NornRulesetText *text, NornJsonEditor *editor, const NornJson *event);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornRulesetText, norn_ruleset_text_free)
