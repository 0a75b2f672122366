/* Opening a command's document, and finding things in it. */
#include "base/error.h"
#include "base/text.h"
#include "cli.h"
#include "clips.h"
#include "doc/edit-shot.h"
#include "doc/track.h"

#include <glib/gi18n.h>
#include <sys/stat.h>

/* A command streams its document: it needs room for the tiles of the frames at hand, not for the shot. */
#define MIN_TILE_BUDGET ((gsize) 32 << 20)
#define CANVASES_IN_BUDGET 3

static gboolean salvages;
static struct stat damaged; /* of the input, if it is */

void
cli_add_input_options (GOptionContext *context)
{
  static const GOptionEntry entries[] = {
    { "salvage", 0, 0, G_OPTION_ARG_NONE, &salvages,
      N_ ("Read what is left of a damaged file, and list what is lost") },
    G_OPTION_ENTRY_NULL,
  };

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
}

static void
add_remedy (GError *error, const char *remedy)
{
  g_autofree char *cause = error->message;

  error->message = g_strdup_printf ("%s; %s", cause, remedy);
}

void
cli_suggest_remedies (const char *input, GError *error)
{
  if (!g_error_matches (error, ANIM_ERROR, ANIM_ERROR_DAMAGED))
    return;

  g_autoptr (AnimDamage) damage = anim_damage_new ();
  g_autoptr (AnimOpened) opened = salvages ? NULL : anim_open_with (input, &(AnimOpenOptions){ damage }, NULL);
  g_autofree char *backup = anim_path_dup_backup (input);
  g_autofree char *name = g_filename_display_name (backup);
  g_autofree char *other = g_strdup_printf (_ ("the previous version is %s"), name);

  if (opened
      && (opened->format == &anim_format_native || opened->format == &anim_format_kra
          || opened->format == &anim_format_journal))
    add_remedy (error, _ ("--salvage reads what is left"));
  if (anim_stamp_exists (anim_stamp_of_path (backup)))
    add_remedy (error, other);
}

static gboolean
is_damaged_input (const char *path)
{
  struct stat status;

  return damaged.st_ino && stat (path, &status) == 0 && status.st_dev == damaged.st_dev
         && status.st_ino == damaged.st_ino;
}

gboolean
cli_check_output (const char *path, GError **error)
{
  g_autofree char *backup = anim_path_dup_backup (path);

  if (!is_damaged_input (path) && !is_damaged_input (backup))
    return TRUE;
  anim_fail (error, ANIM_ERROR_USAGE, _ ("A damaged file is not saved over; give another name"));
  anim_error_name_file (error, path);
  return FALSE;
}

/* Salvaging reads every drawing at once, so that the list is whole. */
static AnimOpened *
open_input (const char *path, GPtrArray **out_losses, GError **error)
{
  g_autoptr (AnimDamage) damage = salvages ? anim_damage_new () : NULL;
  g_autoptr (AnimOpened) opened = anim_open_with (path, &(AnimOpenOptions){ damage }, error);

  if (!opened || (damage && !anim_doc_detach (opened->doc, damage, 0, NULL, error)))
    return NULL;
  *out_losses = anim_damage_list (damage);
  if ((*out_losses)->len > 0)
    stat (path, &damaged);
  return g_steal_pointer (&opened);
}

static gboolean
parse_rate (const char *fps, AnimRate *out_rate, GError **error)
{
  g_autoptr (GError) bad_rate = NULL;

  return !fps || anim_rate_parse (fps, out_rate, &bad_rate)
         || anim_fail (error, ANIM_ERROR_USAGE, "--fps: %s", bad_rate->message);
}

gboolean
cli_change_rate (AnimOpened *opened, const char *path, const char *fps, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  AnimRate rate = opened->doc->rate;

  if (!fps || !parse_rate (fps, &rate, error))
    return !fps;

  g_autoptr (AnimDoc) original = opened->doc;

  if (!opened->has_no_rate)
    opened->cursor.frame =
        MIN (anim_time_to_frame (anim_doc_time_of (original, opened->cursor.frame), rate), ANIM_MAX_FRAME);
  opened->doc = opened->has_no_rate ? anim_doc_with_rate_keeping_frames (original, rate)
                                    : anim_doc_with_rate (original, rate, error);

  int unseen = opened->doc ? anim_doc_count_unseen (opened->doc) : 0;

  if (unseen > 0)
    cli_report (ngettext ("%s: warning: at %s fps, %d drawing falls between two frames and is not seen",
                          "%s: warning: at %s fps, %d drawings fall between two frames and are not seen",
                          (gulong) unseen),
                name, fps, unseen);
  return opened->doc != NULL;
}

AnimOpened *
cli_open_scene (const char *path, const char *scene, const char *fps, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (GPtrArray) losses = NULL;
  g_autoptr (AnimOpened) opened =
      parse_rate (fps, &(AnimRate){ 0 }, error) ? open_input (path, &losses, error) : NULL;

  if (!opened)
    return NULL;
  if (!cli_choose_scene (opened, scene, error))
    {
      anim_error_name_file (error, path);
      return NULL;
    }
  g_ptr_array_extend_and_steal (opened->warnings, g_steal_pointer (&losses));
  for (guint i = 0; i < opened->warnings->len; i++)
    cli_report (_ ("%s: warning: %s"), name, (const char *) opened->warnings->pdata[i]);
  anim_tiles_set_budget (MAX (MIN_TILE_BUDGET, CANVASES_IN_BUDGET * sizeof (AnimPixel) * opened->doc->width
                                                   * opened->doc->height));
  if (cli_apply_clip_options (opened, error) && cli_change_rate (opened, path, fps, error))
    return g_steal_pointer (&opened);
  anim_error_name_file (error, path);
  return NULL;
}

AnimOpened *
cli_open (const char *path, const char *fps, GError **error)
{
  return cli_open_scene (path, NULL, fps, error);
}

gboolean
cli_find_layers (AnimDoc *doc, const char *name, GArray *found, GError **error)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);
  g_autoptr (GString) names = g_string_new (NULL);
  guint before = found->len;

  for (guint i = 1; i < layers->len; i++)
    {
      AnimLayer *layer = layers->pdata[i];

      if (anim_names_match (layer->name, name))
        g_array_append_val (found, layer->id);
      g_string_append_printf (names, "%s“%s”", i > 1 ? ", " : "", layer->name);
    }
  return found->len > before
         || anim_fail (error, ANIM_ERROR_REFUSED, _ ("There is no layer “%s”; the layers are %s"), name,
                       names->str);
}
