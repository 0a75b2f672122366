#include "paint/myb.h"

#include "base/error.h"
#include "paint/brush-json.h"

#include <glib/gi18n-lib.h>

#define VERSION 3
#define FARTHEST_INPUT 1e6
#define MOST_SWELL 4

static JsonObject *
object_of (JsonNode *node)
{
  return node && JSON_NODE_HOLDS_OBJECT (node) ? json_node_get_object (node) : NULL;
}

/* -1 unless it is an array. */
static int
length_of (JsonNode *node)
{
  return JSON_NODE_HOLDS_ARRAY (node) ? (int) json_array_get_length (json_node_get_array (node)) : -1;
}

static gboolean
read_curve (JsonNode *node, AnimMybCurve *curve, GError **error)
{
  const MyPaintBrushSettingInfo *info = mypaint_brush_setting_info (curve->setting);
  double most = 4.0 * (info->max - info->min);

  curve->n_points = length_of (node);
  if (curve->n_points < 2 || curve->n_points > ANIM_MYB_MAX_POINTS)
    return anim_fail (error, ANIM_ERROR_DAMAGED, _ ("A curve of “%s” must have 2 to %d points"), info->cname,
                      ANIM_MYB_MAX_POINTS);
  for (int i = 0; i < curve->n_points; i++)
    {
      JsonNode *point = json_array_get_element (json_node_get_array (node), (guint) i);
      JsonArray *pair = length_of (point) == 2 ? json_node_get_array (point) : NULL;
      double x = pair ? anim_brush_json_get_number (json_array_get_element (pair, 0)) : NAN;
      double y = pair ? anim_brush_json_get_number (json_array_get_element (pair, 1)) : NAN;

      if (!(fabs (x) <= FARTHEST_INPUT) || !isfinite (y))
        return anim_fail (error, ANIM_ERROR_DAMAGED, _ ("A curve of “%s” has a point that is not two numbers"),
                          info->cname);
      curve->points[i][0] = (float) x;
      curve->points[i][1] = (float) CLAMP (y, -most, most);
      if (i > 0 && curve->points[i][0] < curve->points[i - 1][0])
        return anim_fail (error, ANIM_ERROR_DAMAGED, _ ("A curve of “%s” goes backwards"), info->cname);
    }
  return TRUE;
}

static gboolean
read_setting (struct AnimMybData *myb, MyPaintBrushSetting id, JsonNode *node, GError **error)
{
  const MyPaintBrushSettingInfo *info = mypaint_brush_setting_info (id);
  JsonObject *setting = object_of (node);
  double value = setting ? anim_brush_json_get_number (json_object_get_member (setting, "base_value")) : NAN;
  JsonObject *inputs = setting ? object_of (json_object_get_member (setting, "inputs")) : NULL;

  if (!isfinite (value))
    return anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The setting “%s” has no value"), info->cname);
  myb->values[id] = (float) CLAMP (value, info->min, info->max);
  for (int input = 0; inputs && input < MYPAINT_BRUSH_INPUTS_COUNT; input++)
    {
      JsonNode *points = json_object_get_member (inputs, mypaint_brush_input_info (input)->cname);
      AnimMybCurve curve = { id, input };

      if (!points || length_of (points) == 0)
        continue;
      if (!read_curve (points, &curve, error))
        return FALSE;
      if (!info->constant)
        g_array_append_val (myb->curves, curve);
    }
  return TRUE;
}

static gboolean
read_settings (struct AnimMybData *myb, JsonObject *settings, GError **error)
{
  gboolean any = FALSE;

  for (int id = 0; settings && id < MYPAINT_BRUSH_SETTINGS_COUNT; id++)
    {
      JsonNode *node = json_object_get_member (settings, mypaint_brush_setting_info (id)->cname);

      /* Pigment mixing is slow, and brushes that do not mention it were made without it. */
      myb->values[id] = id == MYPAINT_BRUSH_SETTING_PAINT_MODE ? 0 : mypaint_brush_setting_info (id)->def;
      if (node && !read_setting (myb, id, node, error))
        return FALSE;
      any |= node != NULL;
    }
  return any || anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The brush has no settings"));
}

static AnimMyb *
intern (struct AnimMybData myb)
{
  static GMutex lock;
  static GHashTable *known;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  if (!known)
    known = g_hash_table_new (g_str_hash, g_str_equal);

  struct AnimMybData *kept = g_hash_table_lookup (known, myb.json);

  if (!kept)
    {
      kept = g_new (struct AnimMybData, 1);
      *kept = myb;
      kept->json = g_strdup (myb.json);
      g_array_ref (kept->curves);
      g_hash_table_insert (known, kept->json, kept);
    }
  return kept;
}

static gboolean
check_version (JsonObject *object, GError **error)
{
  double version = object ? anim_brush_json_get_number (json_object_get_member (object, "version")) : NAN;

  if (isnan (version))
    return anim_fail (error, ANIM_ERROR_UNSUPPORTED, _ ("This is not a MyPaint brush"));
  return version == VERSION
         || anim_fail (error, ANIM_ERROR_UNSUPPORTED,
                       _ ("This MyPaint brush is of version %g, and only version %d can be read"), version,
                       VERSION);
}

AnimMyb *
anim_myb_from_json (JsonNode *root, GError **error)
{
  g_autoptr (GArray) curves = g_array_new (FALSE, FALSE, sizeof (AnimMybCurve));
  struct AnimMybData myb = { .curves = curves };

  if (!check_version (object_of (root), error)
      || !read_settings (&myb, object_of (json_object_get_member (object_of (root), "settings")), error))
    return NULL;

  g_autofree char *json = anim_brush_json_print (root, FALSE);
  g_autoptr (JsonNode) again = json_from_string (json, NULL);

  if (!again)
    {
      anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The brush is cut short, or is not valid JSON"));
      return NULL;
    }
  myb.json = json;
  return intern (myb);
}

gboolean
anim_myb_varies (AnimMyb *myb, MyPaintBrushSetting setting)
{
  for (guint i = 0; i < myb->curves->len; i++)
    if (g_array_index (myb->curves, AnimMybCurve, i).setting == setting)
      return TRUE;
  return FALSE;
}

gboolean
anim_myb_uses (AnimMyb *myb, MyPaintBrushSetting setting)
{
  return myb->values[setting] > 0 || anim_myb_varies (myb, setting);
}

gboolean
anim_myb_feels_tilt (AnimMyb *myb)
{
  for (guint i = 0; i < myb->curves->len; i++)
    {
      MyPaintBrushInput input = g_array_index (myb->curves, AnimMybCurve, i).input;

      if (input == MYPAINT_BRUSH_INPUT_ATTACK_ANGLE
          || g_str_has_prefix (mypaint_brush_input_info (input)->cname, "tilt_"))
        return TRUE;
    }
  return anim_myb_uses (myb, MYPAINT_BRUSH_SETTING_OFFSET_ANGLE_ASC)
         || anim_myb_uses (myb, MYPAINT_BRUSH_SETTING_OFFSET_ANGLE_2_ASC);
}

gboolean
anim_myb_is_eraser (AnimMyb *myb)
{
  return myb->values[MYPAINT_BRUSH_SETTING_ERASER] > 0.9
         && !anim_myb_varies (myb, MYPAINT_BRUSH_SETTING_ERASER);
}

float
anim_myb_curve_at (const AnimMybCurve *curve, float x)
{
  int i = 1;

  while (i + 1 < curve->n_points && curve->points[i][0] < x)
    i++;

  const float *a = curve->points[i - 1];
  const float *b = curve->points[i];

  return b[0] > a[0] ? a[1] + (b[1] - a[1]) * CLAMP ((x - a[0]) / (b[0] - a[0]), 0, 1) : a[1];
}

double
anim_myb_get_swell (AnimMyb *myb)
{
  double swell = 0;

  for (guint i = 0; i < myb->curves->len; i++)
    {
      const AnimMybCurve *curve = &g_array_index (myb->curves, AnimMybCurve, i);

      if (curve->setting == MYPAINT_BRUSH_SETTING_RADIUS_LOGARITHMIC
          && curve->input == MYPAINT_BRUSH_INPUT_PRESSURE)
        swell = anim_myb_curve_at (curve, 1);
    }
  return CLAMP (swell, 0, MOST_SWELL);
}
