#include "base/error.h"
#include "cli.h"
#include "io/clips/lint.h"
#include "json.h"

#include <glib/gi18n.h>
#include <stdio.h>

static gboolean as_json;
static char **waived;

static const GOptionEntry options[] = {
  { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON, for scripts"), NULL },
  { "waive", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &waived, N_ ("Pass over this rule; may be repeated"),
    N_ ("RULE") },
  G_OPTION_ENTRY_NULL,
};

static gboolean
is_waived (const AnimFinding *finding)
{
  for (char **rule = waived; rule && *rule; rule++)
    if (g_ascii_strcasecmp (*rule, finding->rule) == 0)
      return TRUE;
  return finding->is_waived;
}

static JsonObject *
finding_to_json (AnimLibrary *library, const AnimFinding *finding)
{
  JsonObject *object = json_object_new ();
  AnimSpot spot = finding->spot;

  json_object_set_string_member (object, "rule", finding->rule);
  json_object_set_string_member (object, "level", anim_level_names[finding->level]);
  json_object_set_string_member (object, "subject", finding->subject);
  json_object_set_string_member (object, "message", finding->message);
  if (spot.clip >= 0)
    json_object_set_string_member (object, "clip", anim_library_get_info (library, spot.clip)->name);
  if (spot.node >= 0)
    json_object_set_string_member (object, "target", anim_rig_get_node (library->source->rig, spot.node)->name);
  if (spot.node >= 0 && spot.channel >= 0)
    json_object_set_string_member (
        object, "property",
        anim_node_get_channel (anim_rig_get_node (library->source->rig, spot.node), spot.channel)->property);
  if (spot.clip >= 0 && spot.frame >= 0)
    json_object_set_int_member (object, "frame",
                                spot.frame + anim_library_get_clip (library, spot.clip)->first_number);
  return object;
}

/* Gives the number of errors. */
static int
check_library (AnimLibrary *library, JsonArray *list)
{
  g_autoptr (GArray) findings = anim_library_lint (library);
  int n_errors = 0;

  for (guint i = 0; i < findings->len; i++)
    {
      const AnimFinding *finding = &g_array_index (findings, AnimFinding, i);

      if (is_waived (finding))
        continue;
      n_errors += finding->level == ANIM_LEVEL_ERROR;
      json_array_add_object_element (list, finding_to_json (library, finding));
      if (!as_json)
        printf ("%s %s, %s: %s\n", finding->rule, anim_level_names[finding->level], finding->subject,
                finding->message);
    }
  return n_errors;
}

static gboolean
run (char **files, GError **error)
{
  g_autoptr (AnimOpened) opened = cli_open (files[0], NULL, error);

  if (!opened)
    return FALSE;

  g_autoptr (GPtrArray) rigs = anim_doc_list_rigs (opened->doc);
  g_autoptr (JsonObject) root = json_object_new ();
  JsonArray *list = json_array_new ();
  int n_errors = 0;

  json_object_set_array_member (root, "findings", list);
  for (guint i = 0; i < rigs->len; i++)
    n_errors += check_library (anim_layer_get_library (rigs->pdata[i]), list);
  if (as_json)
    cli_json_print (root);
  else if (json_array_get_length (list) == 0)
    puts (rigs->len > 0 ? _ ("No problems found") : _ ("It has no clips to check"));
  if (n_errors == 0)
    return TRUE;
  anim_fail (error, ANIM_ERROR_REFUSED, ngettext ("%d error found", "%d errors found", (gulong) n_errors),
             n_errors);
  anim_error_name_file (error, files[0]);
  return FALSE;
}

const CliCommand cli_lint = {
  "lint", N_ ("INPUT"), N_ ("Check PSX and weapon clips against their engines’ rules"), 1, options, run
};
