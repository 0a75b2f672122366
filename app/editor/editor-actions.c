/* Makes named actions of the editor's commands, and keeps their state true. */
#include "editor/editor-private.h"

static void
run_action (GSimpleAction *action, GVariant *parameter, PbEditor *self)
{
  const PbEditorAction *entry = g_object_get_data (G_OBJECT (action), "entry");

  pb_editor_settle (self);
  entry->run (self, entry->amount, parameter);
}

static void
change_frame (GSimpleAction *action, GVariant *frame, gpointer editor)
{
  pb_editor_go_to_frame (editor, g_variant_get_int32 (frame));
}

static void
change_layer (GSimpleAction *action, GVariant *layer, gpointer editor)
{
  pb_editor_go_to_layer (editor, g_variant_get_uint32 (layer));
}

static void
change_playing (GSimpleAction *action, GVariant *playing, gpointer editor)
{
  pb_editor_set_playing (editor, g_variant_get_boolean (playing));
}

static GSimpleAction *
find (GActionMap *map, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (map, name));
}

static void
update_states (PbEditor *self, guint changes, GActionMap *map)
{
  g_simple_action_set_state (find (map, "frame"), g_variant_new_int32 (self->cursor.frame));
  g_simple_action_set_state (find (map, "layer"), g_variant_new_uint32 (self->cursor.layer));
  g_simple_action_set_state (find (map, "play"), g_variant_new_boolean (pb_editor_is_playing (self)));
  g_simple_action_set_enabled (find (map, "undo"), anim_history_peek_undo (self->history) != NULL);
  g_simple_action_set_enabled (find (map, "redo"), anim_history_peek_redo (self->history) != NULL);
}

void
pb_editor_add_actions (PbEditor *self, GActionMap *map)
{
  static const PbEditorAction *const tables[] = { pb_key_actions, pb_layer_actions, pb_shot_actions };
  static const GActionEntry stateful[] = {
    { "frame", NULL, "i", "0", change_frame },
    { "layer", NULL, "u", "uint32 0", change_layer },
    { "play", NULL, NULL, "false", change_playing },
  };

  for (gsize t = 0; t < G_N_ELEMENTS (tables); t++)
    for (const PbEditorAction *entry = tables[t]; entry->name; entry++)
      {
        g_autoptr (GSimpleAction) action =
            g_simple_action_new (entry->name, (const GVariantType *) entry->parameter_type);

        g_object_set_data (G_OBJECT (action), "entry", (gpointer) entry);
        g_signal_connect_object (action, "activate", G_CALLBACK (run_action), self, 0);
        g_action_map_add_action (map, G_ACTION (action));
      }
  g_action_map_add_action_entries (map, stateful, G_N_ELEMENTS (stateful), self);
  g_signal_connect_object (self, "changed", G_CALLBACK (update_states), map, 0);
  update_states (self, PB_CHANGE_ALL, map);
}
