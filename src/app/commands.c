#include "app/commands.h"

#include <glib/gi18n.h>

const NornCommand *
norn_list_commands (void)
{
  static const NornCommand commands[] = {
    { "win.edit", N_ ("Edit as a Form"), "<Control>l" },
    { "win.edit-kind::events", N_ ("Add or Edit Events"), "<Alt>1" },
    { "win.edit-kind::rules", N_ ("Add or Edit Rules"), "<Alt>2" },
    { "win.edit-kind::quests", N_ ("Add or Edit Quests"), "<Alt>3" },
    { "win.edit-facts('')", N_ ("Edit Facts as a Table"), "<Control><Shift>l" },
    { "win.add-event", N_ ("Add an Event…") },
    { "win.duplicate-event", N_ ("Duplicate the Selected Event") },
    { "win.delete-events", N_ ("Delete the Selected Events") },
    { "win.link-event", N_ ("Link the Selected Event…") },
    { "win.next-link", N_ ("Select the Event’s Next Link") },
    { "win.previous-link", N_ ("Select the Event’s Previous Link") },
    { "win.show-link", N_ ("Show the Selected Link’s Source") },
    { "win.remove-link", N_ ("Remove the Selected Link") },
    { "win.group", N_ ("Group the Selected Events…") },
    { "win.rename-group", N_ ("Rename the Group…") },
    { "win.ungroup", N_ ("Ungroup") },
    { "win.tidy-up", N_ ("Tidy Up the Events") },
    { "win.play", N_ ("Play or Pause the History"), "F5" },
    { "win.step", N_ ("Step"), "F7" },
    { "win.run(uint32 10)", N_ ("Run 10 Steps") },
    { "win.run(uint32 100)", N_ ("Run 100 Steps") },
    { "win.reroll", N_ ("Reroll This Step"), "<Shift>F7" },
    { "win.force", N_ ("Force the Selected Event or Move"), "<Control>Return" },
    { "win.edit-state", N_ ("State a Fact, Roll Dice or Draw a Card"), "<Control>e" },
    { "win.back", N_ ("Go Back One Step"), "<Alt>Left" },
    { "win.forward", N_ ("Go Forward One Step"), "<Alt>Right" },
    { "win.to-start", N_ ("Go to the Start"), "<Alt>Home" },
    { "win.to-end", N_ ("Go to the End"), "<Alt>End" },
    { "win.compare", N_ ("Compare Branches"), "<Control>b" },
    { "win.pin", N_ ("Pin This History…"), "<Control><Shift>b" },
    { "win.list-pins", N_ ("Go to the Pinned Histories"), "<Control><Shift>h" },
    { "win.open-game", N_ ("Open a Saved Game…") },
    { "win.save-game", N_ ("Save the Game at the Playhead…") },
    { "win.close-game", N_ ("Close the Saved Game") },
    { "win.drop-branch", N_ ("Delete This Branch") },
    { "win.restart", N_ ("Clear the History") },
    { "win.restore", N_ ("Restore the History") },
    { "win.round", N_ ("Let a Round Pass"), "F6" },
    { "win.rounds(uint32 10)", N_ ("Let 10 Rounds Pass") },
    { "win.wait", N_ ("Wait Until the Moves or Quests Change"), "<Shift>F6" },
    { "win.take-back", N_ ("Take Back the Last Move"), "<Alt>BackSpace" },
    { "win.next-move", N_ ("Apply This Quest’s Next Step"), "<Control>F7" },
    { "win.whole-plan", N_ ("Play This Quest to Its End"), "<Control>F5" },
    { "win.pick-move", N_ ("Pick a Move"), "<Control>m" },
    { "win.simulate", N_ ("Simulate Quests"), "<Shift>F5" },
    { "win.audit", N_ ("Audit Quests for Dead Ends"), "<Control><Shift>F5" },
    { "win.take-me-there", N_ ("Take Me There"), "<Control><Shift>Return" },
    { "win.stop-planning", N_ ("Stop the Search"), "<Shift>Escape" },
    { "win.plan-again", N_ ("Plan Again") },
    { "win.undo", N_ ("Undo") },
    { "win.redo", N_ ("Redo") },
    { "win.find", N_ ("Find"), "<Control>f" },
    { "win.replace", N_ ("Find and Replace"), "<Control>h" },
    { "win.search-files", N_ ("Search All Files"), "<Control><Shift>f" },
    { "win.find-event", N_ ("Find an Event"), "<Control>k" },
    { "win.next-problem", N_ ("Go to the Next Problem"), "F4" },
    { "win.go-to-definition", N_ ("Go to Definition"), "F12" },
    { "win.find-usages", N_ ("Find Usages"), "<Shift>F12" },
    { "win.rename-at", N_ ("Rename…"), "F2" },
    { "win.quick-fix", N_ ("Quick Fix…"), "<Control>period" },
    { "win.preview-text", N_ ("Preview the Text at the Cursor"), "<Control>t" },
    { "win.save", N_ ("Save"), "<Control>s" },
    { "win.export", N_ ("Export…"), "<Control><Shift>e" },
    { "win.close-tab", N_ ("Close Tab"), "<Control>w" },
    { "win.new-file", N_ ("New File…"), "<Control><Shift>n" },
    { "win.rename-file", N_ ("Rename File…") },
    { "win.trash-file", N_ ("Move File to Trash…") },
    { "win.project-settings", N_ ("Project Settings") },
    { "win.focus::source", N_ ("Go to the Source"), "<Control>1" },
    { "win.focus::network", N_ ("Go to the Graph"), "<Control>2" },
    { "win.focus::timeline", N_ ("Go to the Timeline"), "<Control>3" },
    { "win.inspect::world", N_ ("Show the World"), "<Control>4" },
    { "win.inspect::why", N_ ("Ask Why"), "<Control>5" },
    { "win.inspect::watch", N_ ("Watch a Clause"), "<Control>j" },
    { "win.graph::events", N_ ("Show the Events"), "<Control>6" },
    { "win.graph::rules", N_ ("Show the Rules"), "<Control>7" },
    { "win.graph::proof", N_ ("Show the Proof"), "<Control>8" },
    { "win.graph::quests", N_ ("Show the Quests"), "<Control>9" },
    { "win.graph::play", N_ ("Play the Game"), "<Control>p" },
    { "win.graph::forecast", N_ ("Show the Forecast"), "<Control>r" },
    { "win.read-story", N_ ("Read the Story"), "<Control>0" },
    { "win.show-sidebar", N_ ("Show or Hide the Files and Outline"), "F9" },
    { "win.show-source", N_ ("Show or Hide the Source") },
    { "win.show-network", N_ ("Show or Hide the Graph") },
    { "win.show-inspector", N_ ("Show or Hide the Inspector"), "<Shift>F9" },
    { "win.show-timeline", N_ ("Show or Hide the Timeline") },
    { "win.show-story", N_ ("Show or Hide the Story") },
    { "app.new-project", N_ ("New Project…"), "<Control>n" },
    { "app.new-quests", N_ ("New Quest File…") },
    { "app.open-file", N_ ("Open File…"), "<Control>o" },
    { "app.open-folder", N_ ("Open Folder…"), "<Control><Shift>o" },
    { "app.start-page", N_ ("Start Page") },
    { "win.palette", N_ ("Find a Command or Name"), "<Control><Shift>p" },
    { "app.preferences", N_ ("Preferences"), "<Control>comma" },
    { "win.show-help-overlay", N_ ("Keyboard Shortcuts"), "<Control>question" },
    { "app.help", N_ ("Help"), "F1" },
    { "app.about", N_ ("About Norn") },
    { "app.quit", N_ ("Quit"), "<Control>q" },
    { NULL },
  };

  return commands;
}

void
norn_bind_command_keys (GtkApplication *application)
{
  for (const NornCommand *command = norn_list_commands (); command->action != NULL; command++)
    if (command->keys != NULL)
      gtk_application_set_accels_for_action (application, command->action,
                                             (const char *[]){ command->keys, NULL });
}

void
norn_activate_detailed (GtkWidget *widget, const char *detailed, const char *text)
{
  g_autofree char *name = NULL;
  g_autoptr (GVariant) target = NULL;

  g_action_parse_detailed_name (detailed, &name, &target, NULL);
  if (target == NULL && text != NULL)
    target = g_variant_ref_sink (g_variant_new_string (text));
  gtk_widget_activate_action_variant (widget, name, target);
}
