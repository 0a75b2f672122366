#pragma once

#include "editor/editor.h"
#include "paint/stroke.h"

struct _PbEditor
{
  GObject parent_instance;

  GSettings *settings;
  AnimHistory *history;
  AnimCursor cursor;
  GArray *selection;
  int current_param; /* the keyable one that was changed last */

  AnimDoc *saved;
  char *source;
  gboolean source_is_native;

  /* editor-paint.c */
  AnimStroke *stroke;
  AnimPaintTarget target;
  gboolean erasing, pen_lifted;
  AnimDoc *with_stroke;

  /* editor-play.c */
  GSource *player;
  gint64 play_started;
  int play_from;
  AnimRate play_rate;
};

typedef struct
{
  const char *name;
  const char *parameter_type;
  /* amount lets several actions share a function. */
  void (*run) (PbEditor *self, int amount, GVariant *parameter);
  int amount;
} PbEditorAction;

/* Each ends with a NULL name. */
extern const PbEditorAction pb_key_actions[], pb_layer_actions[], pb_shot_actions[];

void pb_editor_emit (PbEditor *self, guint changes);
void pb_editor_refuse (PbEditor *self, const GError *error, int param);

/* Makes edited, which is consumed, the current document, and moves to edit->after. If it is NULL, reports
 * *error. */
gboolean pb_editor_commit (PbEditor *self, AnimDoc *edited, GError **error, AnimEdit edit);

/* An edit that leaves the cursor where it is. */
static inline AnimEdit
pb_editor_edit (PbEditor *self, const char *title)
{
  return (AnimEdit){ .title = title, .before = self->cursor, .after = self->cursor };
}

/* Moves to cursor after the document has been replaced, and announces both. */
void pb_editor_show_new_doc (PbEditor *self, AnimCursor cursor);

AnimAutoKey pb_editor_get_auto_key (PbEditor *self);
void pb_editor_drop_stroke (PbEditor *self);
