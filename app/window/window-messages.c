/* Toasts and error dialogs. */
#include "base/error.h"

#include "doc/edit-layers.h"
#include "doc/rig-layer.h"
#include "editor/editor-paint.h"
#include "window/window-private.h"

#include <glib/gi18n.h>

/* The welcome view would cover it. */
static void
show_toast (PbWindow *self, const char *text, guint lasts_until)
{
  pb_window_leave_welcome (self);
  pb_toast_show (self->toast, text);
  self->toast_lasts_until = lasts_until;
}

void
pb_window_toast (PbWindow *self, const char *text)
{
  show_toast (self, text, 0);
}

void
pb_window_show_notice (PbWindow *self, const char *text)
{
  if (strchr (text, '\n'))
    {
      g_auto (GStrv) parts = g_strsplit (text, "\n", -1);
      g_autoptr (GPtrArray) lines = g_ptr_array_new ();

      for (char **part = parts; *part; part++)
        g_ptr_array_add (lines, *part);
      pb_window_show_list (self, _ ("Imported with Warnings"), NULL, lines);
      return;
    }
  show_toast (self, text, PB_CHANGE_DOC);
}

void
pb_window_show_refusal (PbWindow *self, const GError *error, int param)
{
  /* After those, its remedy would apply to something else. */
  show_toast (self, error->message, PB_CHANGE_DOC | PB_CHANGE_FRAME | PB_CHANGE_LAYER);
  if (error->code == ANIM_ERROR_NO_KEY)
    {
      if (param == ANIM_DRAWINGS && pb_editor_find_drawing_start (self->editor) >= 0)
        pb_toast_add_button (self->toast, _ ("Go to this drawing’s key"), "win.start-of-drawing");
      pb_toast_add_button (self->toast, _ ("Add key"),
                           param == ANIM_DRAWINGS ? "win.key-painted-layer" : "win.key-current-property");
      pb_toast_add_button (self->toast, _ ("Turn on auto-key"), "win.auto-key");
    }
  else if (error->code == ANIM_ERROR_LOCKED)
    pb_toast_add_button (self->toast, _ ("Unlock"),
                         anim_doc_get_unlocked_layer (pb_editor_get_doc (self->editor),
                                                      pb_editor_get_cursor (self->editor).layer, NULL)
                             ? "win.unlock-keyed-layers"
                             : "win.unlock-layer");
  else if (error->code == ANIM_ERROR_NOT_PAINT)
    {
      pb_toast_add_button (self->toast, _ ("Use the vector tool"), "win.tool::vector");
      pb_toast_add_button (self->toast, _ ("Convert to paint"), "win.convert-to-paint");
    }
  else if (error->code == ANIM_ERROR_REFERENCE)
    {
      pb_toast_add_button (self->toast, _ ("Add a layer to trace on"), "win.new-layer");
      if (anim_doc_get_rig_around (pb_editor_get_doc (self->editor), pb_editor_get_cursor (self->editor).layer))
        pb_toast_add_button (self->toast, _ ("Orbit it"), "win.tool::transform");
      else
        pb_toast_add_button (self->toast, _ ("Move and scale it"), "win.new-layer-of-kind::free-transform");
    }
  else if (error->code == ANIM_ERROR_DRIVEN)
    {
      pb_toast_add_button (self->toast, _ ("Bake to keys"), "win.bake-drivers");
      pb_toast_add_button (self->toast, _ ("Unlink"), "win.remove-drivers");
    }
  else if (error->code == ANIM_ERROR_IN_CLIP)
    pb_toast_add_button (self->toast, _ ("Back to the shot"), "win.close-clip");
  else if (error->code == ANIM_ERROR_NOT_SOLO)
    pb_toast_add_button (self->toast, _ ("End solo"), "win.end-solo");
  else if (error->code == ANIM_ERROR_HIDDEN)
    pb_toast_add_button (self->toast, _ ("Show"), "win.show-layer");
  else if (error->code == ANIM_ERROR_ALPHA_LOCKED)
    pb_toast_add_button (self->toast, _ ("Unlock alpha"), "win.set-property(('alpha-lock', [0.0]))");
}

void
pb_window_dismiss_toast (PbWindow *self, guint changes)
{
  if (changes & self->toast_lasts_until)
    pb_toast_hide (self->toast);
}

static AdwMessageDialog *
notice_new (PbWindow *self, const char *heading, const char *body)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (self), heading, body));

  adw_message_dialog_add_response (dialog, "close", _ ("_Close"));
  adw_message_dialog_set_default_response (dialog, "close");
  return dialog;
}

AdwMessageDialog *
pb_window_show_error (PbWindow *self, const char *heading, const GError *error)
{
  if (g_error_matches (error, ANIM_ERROR, ANIM_ERROR_CANCELLED))
    return NULL;

  AdwMessageDialog *dialog = notice_new (self, heading, error->message);

  gtk_window_present (GTK_WINDOW (dialog));
  return dialog;
}

AdwMessageDialog *
pb_window_show_list (PbWindow *self, const char *heading, const char *body, GPtrArray *lines)
{
  AdwMessageDialog *dialog = notice_new (self, heading, body);
  GtkGrid *list = g_object_new (GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 6, NULL);

  for (int i = 0; i < (int) lines->len; i++)
    {
      gtk_grid_attach (list,
                       g_object_new (GTK_TYPE_LABEL, "label", "•", "yalign", 0.0, "accessible-role",
                                     GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL),
                       0, i, 1, 1);
      gtk_grid_attach (list,
                       g_object_new (GTK_TYPE_LABEL, "label", lines->pdata[i], "wrap", TRUE, "wrap-mode",
                                     PANGO_WRAP_WORD_CHAR, "xalign", 0.0, "hexpand", TRUE, NULL),
                       1, i, 1, 1);
    }
  adw_message_dialog_set_extra_child (
      dialog, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy", GTK_POLICY_NEVER,
                            "overlay-scrolling", FALSE, "width-request", 400, "min-content-height",
                            (int) CLAMP (lines->len * 42, 60, 260), NULL));
  gtk_window_present (GTK_WINDOW (dialog));
  return dialog;
}
