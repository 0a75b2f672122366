/* Makes named actions of the editor's commands, keeps their state true, and previews them. */
#include "editor/editor-private.h"

static const PbEditorAction *const tables[] = {
  pb_shape_actions,     pb_shape_draw_actions,     pb_shape_style_actions, pb_key_actions,
  pb_range_actions,     pb_curve_actions,          pb_sheet_actions,       pb_select_actions,
  pb_layer_actions,     pb_property_actions,       pb_shot_actions,        pb_play_actions,
  pb_view_actions,      pb_merge_actions,          pb_resize_actions,      pb_filter_actions,
  pb_palette_actions,   pb_fill_actions,           pb_draw_actions,        pb_mask_actions,
  pb_transform_actions, pb_transform_mask_actions, pb_camera_actions,      pb_link_actions,
  pb_strip_actions,     pb_sound_actions,          pb_clip_actions,        pb_scene_actions,
  pb_history_actions,
};

/* Those that can work on an open clip. What they may not do to one is refused when it is committed. */
static const PbEditorAction *const clip_tables[] = { pb_key_actions,    pb_range_actions,    pb_curve_actions,
                                                     pb_select_actions, pb_property_actions, pb_shot_actions,
                                                     pb_play_actions,   pb_view_actions,     pb_clip_actions,
                                                     pb_history_actions };

static gboolean
is_in_table (const PbEditorAction *entry, const PbEditorAction *table)
{
  while (table->name && table != entry)
    table++;
  return table == entry;
}

/* Commands on linked files and on the palette mean no layer, so they can go back to the shot by themselves. */
static gboolean
make_way (PbEditor *self, const PbEditorAction *entry)
{
  gboolean suits = !self->staged || entry->edits_nothing;

  for (gsize t = 0; !suits && t < G_N_ELEMENTS (clip_tables); t++)
    suits = is_in_table (entry, clip_tables[t]);
  if (!suits && !self->preview.running
      && (is_in_table (entry, pb_link_actions) || is_in_table (entry, pb_palette_actions)))
    pb_editor_close_clip (self);
  return suits || pb_editor_check_in_shot (self);
}

static const PbEditorAction *
find_entry (const char *name)
{
  for (gsize t = 0; t < G_N_ELEMENTS (tables); t++)
    for (const PbEditorAction *entry = tables[t]; entry->name; entry++)
      if (g_str_equal (entry->name, name))
        return entry;
  g_assert_not_reached ();
}

typedef struct
{
  const PbEditorAction *entry;
  GVariant *parameter; /* may be NULL */
} Call;

static void
call_free (gpointer call)
{
  g_clear_pointer (&((Call *) call)->parameter, g_variant_unref);
  g_free (call);
}

static void
make_call (PbEditor *self, gpointer data)
{
  const Call *call = data;

  pb_editor_end_preview (self, FALSE);
  if (make_way (self, call->entry))
    call->entry->run (self, call->entry->amount, call->parameter);
}

static void
run (PbEditor *self, const PbEditorAction *entry, GVariant *parameter)
{
  Call *call = g_new (Call, 1);

  *call = (Call){ entry, parameter ? g_variant_ref_sink (parameter) : NULL };
  pb_editor_settle (self);
  if (entry->edits_nothing && g_queue_is_empty (&self->waiting))
    {
      make_call (self, call);
      call_free (call);
    }
  else
    pb_editor_when_free (self, make_call, call, call_free);
}

void
pb_editor_run (PbEditor *self, const char *action, GVariant *parameter)
{
  run (self, find_entry (action), parameter);
}

void
pb_editor_run_now (PbEditor *self, const char *action, GVariant *parameter)
{
  g_autoptr (GVariant) kept = parameter ? g_variant_ref_sink (parameter) : NULL;

  make_call (self, &(Call){ find_entry (action), kept });
}

static gboolean
cancel_at_once (PbEditor *self)
{
  if (self->transforming)
    pb_editor_end_transform (self, FALSE);
  else if (self->work)
    anim_progress_cancel (pb_editor_get_work (self, NULL));
  else if (self->preview.action)
    {
      pb_editor_end_preview (self, FALSE);
      pb_editor_emit (self, PB_CHANGE_SELECTION); /* which ends the drag */
    }
  else
    return FALSE;
  return TRUE;
}

/* Taking back what is in progress cannot wait its turn, and must not apply it first. */
static gboolean
run_at_once (PbEditor *self, const char *name)
{
  if (g_str_equal (name, "undo"))
    return pb_editor_step_transform (self, -1) || pb_editor_undo_work (self);
  if (g_str_equal (name, "redo"))
    return pb_editor_step_transform (self, 1);
  return g_str_equal (name, "cancel") && (pb_editor_abandon_stroke (self) || cancel_at_once (self));
}

static void
run_action (GAction *action, GVariant *parameter, PbEditor *self)
{
  if (!run_at_once (self, g_action_get_name (action)))
    pb_editor_run (self, g_action_get_name (action), parameter);
}

gboolean
pb_editor_preview_unsettled (PbEditor *self, const char *action, GVariant *parameter)
{
  PbPreview *preview = &self->preview;
  g_autoptr (GVariant) kept = g_variant_ref_sink (parameter);
  const PbEditorAction *entry = find_entry (action);

  preview->running = TRUE;
  preview->accepted = FALSE;
  if (make_way (self, entry))
    entry->run (self, entry->amount, kept);
  preview->running = FALSE;
  if (preview->accepted || !preview->doc)
    {
      g_clear_pointer (&preview->parameter, g_variant_unref);
      preview->action = entry;
      preview->parameter = g_steal_pointer (&kept);
    }
  if (preview->accepted)
    pb_editor_emit (self, PB_CHANGE_PREVIEW);
  return preview->accepted;
}

gboolean
pb_editor_preview (PbEditor *self, const char *action, GVariant *parameter)
{
  pb_editor_settle (self);
  return pb_editor_preview_unsettled (self, action, parameter);
}

void
pb_editor_finish_preview (PbEditor *self, const char *action, GVariant *parameter)
{
  pb_editor_settle (self);
  g_clear_pointer (&self->preview.parameter, g_variant_unref);
  self->preview.action = find_entry (action);
  self->preview.parameter = g_variant_ref_sink (parameter);
  pb_editor_end_preview (self, TRUE);
}

void
pb_editor_drop_preview (PbEditor *self)
{
  pb_editor_drop_preview_work (self);
  g_clear_pointer (&self->preview.doc, anim_doc_unref);
  g_array_set_size (self->shapes.previewed, 0);
  g_clear_pointer (&self->preview.selection, anim_selection_free);
  g_clear_pointer (&self->preview.parameter, g_variant_unref);
  self->preview.action = NULL;
}

void
pb_editor_end_preview (PbEditor *self, gboolean apply)
{
  const PbEditorAction *entry = self->preview.action;
  g_autoptr (GVariant) parameter = g_steal_pointer (&self->preview.parameter);

  g_autoptr (AnimDoc) shown = g_steal_pointer (&self->preview.doc);

  if (!entry)
    return;
  pb_editor_drop_preview (self);
  if (apply)
    run (self, entry, parameter);
  if (apply && self->work && !self->shown_while_working)
    self->shown_while_working = g_steal_pointer (&shown);
  pb_editor_emit (self, PB_CHANGE_PREVIEW);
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
  if (pb_editor_is_transforming (editor)) /* Enter applies it */
    pb_editor_end_transform (editor, TRUE);
  else
    pb_editor_set_playing (editor, g_variant_get_boolean (playing));
}

static void
end_transform (GSimpleAction *action, GVariant *unused, gpointer editor)
{
  pb_editor_end_transform (editor, g_str_equal (g_action_get_name (G_ACTION (action)), "apply-transform"));
}

static void
nudge_transform (GSimpleAction *action, GVariant *by, gpointer editor)
{
  int x = 0;
  int y = 0;

  g_variant_get (by, "(ii)", &x, &y);
  pb_editor_nudge_transform (editor, x, y);
}

static GSimpleAction *
find (GActionMap *map, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (map, name));
}

static void
update_states (PbEditor *self, guint changes, GActionMap *map)
{
  g_simple_action_set_enabled (find (map, "apply-transform"), self->transforming);
  g_simple_action_set_enabled (find (map, "cancel-transform"), self->transforming);
  g_simple_action_set_enabled (find (map, "undo"),
                               self->work || self->transforming || anim_history_peek_undo (self->history));
  g_simple_action_set_enabled (find (map, "redo"), self->undone_work || self->work
                                                       || pb_editor_can_step_transform (self, 1)
                                                       || anim_history_peek_redo (self->history));
  if (!(changes & ~(PB_CHANGE_STROKE | PB_CHANGE_PREVIEW)))
    return;
  g_simple_action_set_state (find (map, "frame"), g_variant_new_int32 (self->cursor.frame));
  g_simple_action_set_state (find (map, "layer"), g_variant_new_uint32 (self->cursor.layer));
  g_simple_action_set_state (find (map, "play"), g_variant_new_boolean (pb_editor_is_playing (self)));
  if (changes == PB_CHANGE_FRAME && pb_editor_is_playing (self))
    return;
  for (gsize t = 0; t < G_N_ELEMENTS (tables); t++)
    for (const PbEditorAction *entry = tables[t]; entry->name; entry++)
      if (entry->get_state)
        g_simple_action_set_state (find (map, entry->name), entry->get_state (self));
}

void
pb_editor_add_actions (PbEditor *self, GActionMap *map)
{
  static const GActionEntry at_once[] = {
    { "frame", NULL, "i", "0", change_frame },       { "layer", NULL, "u", "uint32 0", change_layer },
    { "play", NULL, NULL, "false", change_playing }, { "apply-transform", end_transform },
    { "cancel-transform", end_transform },           { "nudge-transform", nudge_transform, "(ii)" },
  };

  for (gsize t = 0; t < G_N_ELEMENTS (tables); t++)
    for (const PbEditorAction *entry = tables[t]; entry->name; entry++)
      {
        const GVariantType *type = (const GVariantType *) entry->parameter_type;
        g_autoptr (GSimpleAction) action =
            entry->get_state ? g_simple_action_new_stateful (entry->name, type, entry->get_state (self))
                             : g_simple_action_new (entry->name, type);

        g_signal_connect_object (action, "activate", G_CALLBACK (run_action), self, 0);
        g_action_map_add_action (map, G_ACTION (action));
      }
  g_action_map_add_action_entries (map, at_once, G_N_ELEMENTS (at_once), self);
  g_signal_connect_object (self, "changed", G_CALLBACK (update_states), map, 0);
  update_states (self, PB_CHANGE_ALL, map);
}
