/* Gathers all that can be set from outside a scene, as the parameters of one layer. */
#include "base/text.h"
#include "io/fmtion/fmtion-private.h"

#include <glib/gi18n-lib.h>

#define WIDEST 1e12

static FmtionInput *
get_input (FmtionReader *reader, int index)
{
  return &g_array_index (reader->file->inputs, FmtionInput, index);
}

/* The common parameters' names are taken, or those could not be saved. */
int
fmtion_add_input (FmtionReader *reader, FmtionInput input)
{
  g_autofree char *stem = anim_text_make_name (input.spec.name);
  g_autofree char *title = anim_text_make_name (input.spec.title);
  g_autofree char *name = g_strdup (stem);

  if (reader->file->inputs->len >= FMTION_MAX_INPUTS)
    {
      fmtion_refuse (
          reader, _ ("A scene can have at most %d parameters, counting its constraints’ targets and weights"),
          FMTION_MAX_INPUTS);
      return 0;
    }
  for (int n = 2; g_hash_table_contains (reader->input_names, name)
                  || anim_kind_find_param (&anim_kind_parameters, name) >= 0;
       n++)
    {
      g_free (name);
      name = g_strdup_printf ("%s-%d", stem, n);
    }
  input.spec.name = g_intern_string (name);
  input.spec.title = g_intern_string (*title ? title : name);
  input.spec.flags |= ANIM_PARAM_KEYABLE;
  g_hash_table_add (reader->input_names, (gpointer) input.spec.name);
  return (int) g_array_append_val (reader->file->inputs, input)->len - 1;
}

/* The page and the machines spell their types differently. */
int
fmtion_add_parameter (FmtionReader *reader, const char *name, const AnimLiteral *table, const char *member)
{
  static const char *const types[] = { "float", "int", "number", "bool", "boolean", "trigger", NULL };
  int type = fmtion_choice (reader, table, "type", types, 0);
  FmtionInput input = { { name, fmtion_text (reader, table, "name", name), ANIM_PARAM_SWITCH,
                          type == 5 ? ANIM_PARAM_TRIGGER : 0, 1, 0, 0, 1 },
                        .table = table,
                        .member = member };

  fmtion_read_value (reader, anim_literal_get (table, member), FMTION_SWITCHES, &input.value);
  if (type < 3)
    {
      input.spec.type = ANIM_PARAM_NUMBER;
      input.spec.flags = type == 1 ? ANIM_PARAM_WHOLE : 0;
      input.spec.lowest = fmin (fmtion_number (reader, table, "min", -WIDEST), input.value.v[0]);
      input.spec.highest = fmax (fmtion_number (reader, table, "max", WIDEST), input.value.v[0]);
    }
  return fmtion_add_input (reader, input);
}

int
fmtion_provide_sweep (FmtionReader *reader, const char *path)
{
  int index = GPOINTER_TO_INT (g_hash_table_lookup (reader->parameters, path)) - 1;

  if (index < 0)
    index = fmtion_add_input (reader, (FmtionInput){ { path, path, .n_components = 1 } });
  g_hash_table_insert (reader->parameters, (gpointer) path, GINT_TO_POINTER (index + 1));

  FmtionInput *input = get_input (reader, index);

  input->sweeps = TRUE;
  input->spec.type = ANIM_PARAM_NUMBER;
  input->spec.flags = ANIM_PARAM_KEYABLE;
  input->spec.lowest = input->spec.lowest > -WIDEST ? fmin (input->spec.lowest, 0) : 0;
  input->spec.highest = input->spec.highest < WIDEST ? fmax (input->spec.highest, 1) : 1;
  return index;
}

void
fmtion_read_parameters (FmtionReader *reader)
{
  const AnimLiteral *all = anim_literal_get (&reader->file->tree->root, "parameters");

  if (anim_literal_count (all) > 0 && all->type != ANIM_LITERAL_TABLE)
    fmtion_report_value (reader, all);
  for (guint i = 0; anim_literal_is (all, ANIM_LITERAL_TABLE) && i < all->count && !reader->error; i++)
    {
      const AnimLiteral *table = &all->items[i];

      if (table->type != ANIM_LITERAL_TABLE)
        fmtion_report_value (reader, table);
      else
        g_hash_table_insert (
            reader->parameters, (gpointer) table->name,
            GINT_TO_POINTER (fmtion_add_parameter (reader, table->name, table, "default") + 1));
    }
}

void
fmtion_make_parameters (FmtionReader *reader)
{
  int count = (int) reader->file->inputs->len;
  g_autofree AnimParamSpec *specs = g_new (AnimParamSpec, count);
  const AnimCurveKey sweep[] = { { { ANIM_TIME_ZERO, { ANIM_SEGMENT_LINEAR } } },
                                 { { fmtion_time (reader->file, reader->seconds), { ANIM_SEGMENT_LINEAR } },
                                   { { 1 } } } };

  if (count == 0)
    return;
  for (int i = 0; i < count; i++)
    {
      specs[i] = get_input (reader, i)->spec;
      specs[i].initial = CLAMP (0, specs[i].lowest, specs[i].highest);
    }

  AnimLayerDraft *layer = anim_layer_draft_new (anim_kind_provide (&anim_kind_parameters, specs, count),
                                                ANIM_ROOT_ID, _ (anim_kind_parameters.title));

  anim_layer_draft_set_number (layer, ANIM_PARAM_IN_TIMELINE, TRUE);
  for (int i = 0; i < count; i++)
    {
      anim_layer_draft_set_value (layer, ANIM_INPUT_PARAM (i), get_input (reader, i)->value);
      if (get_input (reader, i)->sweeps)
        anim_layer_draft_take_curve (layer, ANIM_INPUT_PARAM (i), anim_curve_new (1, 0, sweep, 2));
    }
  reader->scene->parameters = layer;
}
