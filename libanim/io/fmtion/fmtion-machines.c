/* Reads state machines, and finds the clips that play where there is none. */
#include "io/fmtion/fmtion-private.h"

#include <glib/gi18n-lib.h>

#define MOST_LAYERS 200

enum
{
  ENTRY,
  EXIT,
  ANY,
  ANIMATION,
  BLEND,
  BLEND_DIRECT
};

/* These tables give an index plus one. */
typedef struct
{
  FmtionReader *reader;
  GHashTable *inputs;
  GHashTable *states; /* which is 0 for a state that stands for any */
  AnimMachine *machine;
} Reading;

static int
find_input (const Reading *self, const char *id)
{
  int index = GPOINTER_TO_INT (g_hash_table_lookup (
                  g_hash_table_contains (self->inputs, id) ? self->inputs : self->reader->parameters, id))
              - 1;

  if (index < 0)
    fmtion_warn (self->reader, _ ("A state machine needs the parameter “%.80s”, which the file lacks"), id);
  return index;
}

static void
add_clip (FmtionReader *reader, AnimState *state, const AnimLiteral *item)
{
  const char *id = fmtion_text (reader, item, "animationId", "");
  AnimStateClip clip = { GPOINTER_TO_INT (g_hash_table_lookup (reader->clip_ids, id)) - 1,
                         fmtion_number (reader, item, "value", 0) };

  if (clip.clip < 0)
    fmtion_warn (reader, _ ("A state machine needs the animation “%.80s”, which the scene lacks"), id);
  else
    g_array_append_val (state->clips, clip);
}

static int
compare_clips (gconstpointer a, gconstpointer b)
{
  return (((const AnimStateClip *) a)->at > ((const AnimStateClip *) b)->at)
         - (((const AnimStateClip *) a)->at < ((const AnimStateClip *) b)->at);
}

static void
read_state (const Reading *self, const AnimLiteral *item)
{
  static const char *const types[] = { "entry", "exit", "any", "animation", "blend1d", "blendDirect", NULL };
  static const char *const cycles[] = { "none", "loop", "pingPong", NULL };
  FmtionReader *reader = self->reader;
  int type = fmtion_choice (reader, item, "type", types,
                            anim_literal_get (item, "animationId") ? ANIMATION : BLEND_DIRECT);
  int index = (int) self->machine->states->len;
  AnimState state = { type == EXIT, g_array_new (FALSE, FALSE, sizeof (AnimStateClip)), -1,
                      fmtion_number (reader, item, "speed", 1) };

  if (type == ANIMATION)
    add_clip (reader, &state, item);
  for (FmtionItems each = fmtion_items (reader, type == BLEND ? item : NULL, "blendAnimations");
       fmtion_next (reader, &each);)
    add_clip (reader, &state, each.item);
  if (type == BLEND)
    state.input = find_input (self, fmtion_text (reader, item, "inputParameterId", ""));
  if (type == BLEND_DIRECT)
    fmtion_warn (
        reader,
        _ ("The state “%.80s” is of a type whose members are not documented, so it shows the rest pose"),
        fmtion_name (reader, item, ""));
  g_array_sort (state.clips, compare_clips);

  gboolean loops =
      state.clips->len > 0
      && anim_clip_reader_get_clip (reader->clips, g_array_index (state.clips, AnimStateClip, 0).clip)
                 ->info.after
             == ANIM_AFTER_LOOP;

  state.cycle = fmtion_choice (reader, item, "loopMode", cycles, loops ? ANIM_CYCLE_LOOP : ANIM_CYCLE_NONE);
  g_array_append_val (self->machine->states, state);
  g_hash_table_insert (self->states, (gpointer) fmtion_text (reader, item, "id", ""),
                       GINT_TO_POINTER (type == ANY ? 0 : index + 1));
  if (type == ENTRY && self->machine->entry < 0)
    self->machine->entry = index;
}

/* A trigger can only be asked whether it has fired. */
static AnimCondition
read_condition (const Reading *self, const AnimLiteral *item)
{
  static const char *const operators[] = { "==", "!=", ">", "<", ">=", "<=", "fired", NULL };
  FmtionReader *reader = self->reader;
  AnimValue value = { { TRUE } };
  AnimCondition condition = { find_input (self, fmtion_text (reader, item, "parameterId", "")),
                              fmtion_choice (reader, item, "operator", operators,
                                             anim_literal_get (item, "operator") ? ANIM_IF_NEVER
                                                                                 : ANIM_IF_EQUAL) };

  fmtion_read_value (reader, anim_literal_get (item, "value"), FMTION_SWITCHES, &value);
  condition.value = value.v[0];
  if (condition.input < 0)
    condition.comparison = ANIM_IF_NEVER;
  else if (g_array_index (reader->file->inputs, FmtionInput, condition.input).spec.flags & ANIM_PARAM_TRIGGER)
    condition.comparison = ANIM_IF_FIRED;
  else if (condition.comparison == ANIM_IF_FIRED)
    condition = (AnimCondition){ condition.input, ANIM_IF_UNEQUAL, 0 };
  return condition;
}

static void
read_transition (const Reading *self, const AnimLiteral *item, gboolean from_any)
{
  FmtionReader *reader = self->reader;
  const char *from = fmtion_text (reader, item, "fromStateId", "");
  AnimTransition transition = {
    GPOINTER_TO_INT (g_hash_table_lookup (self->states, from)) - 1,
    GPOINTER_TO_INT (g_hash_table_lookup (self->states, fmtion_text (reader, item, "toStateId", ""))) - 1,
    fmtion_number (reader, item, "duration", 0) * FMTION_MS, fmtion_number (reader, item, "exitTime", 0),
    fmtion_choice (reader, item, "conditionMode", (const char *[]){ "any", "all", NULL }, TRUE)
  };

  if (!g_hash_table_contains (self->states, from) || transition.to < 0)
    {
      fmtion_warn (reader, _ ("The transition “%.80s” lacks one of its states, and is skipped"),
                   fmtion_name (reader, item, ""));
      return;
    }
  if (from_any != (transition.from == ANIM_ANY_STATE))
    return;
  transition.conditions = g_array_new (FALSE, FALSE, sizeof (AnimCondition));
  for (FmtionItems each = fmtion_items (reader, item, "conditions"); fmtion_next (reader, &each);)
    {
      AnimCondition condition = read_condition (self, each.item);

      g_array_append_val (transition.conditions, condition);
    }
  g_array_append_val (self->machine->transitions, transition);
}

static void
read_layer (FmtionReader *reader, GHashTable *inputs, const AnimLiteral *item)
{
  g_autoptr (GHashTable) states = g_hash_table_new (g_str_hash, g_str_equal);
  GArray *machines = reader->scene->machines;
  Reading self = { reader, inputs, states, anim_machines_add (machines) };

  self.machine->entry = -1;
  self.machine->weight = fmin (fmax (fmtion_number (reader, item, "weight", 1), 0), 1);
  for (FmtionItems each = fmtion_items (reader, item, "states"); fmtion_next (reader, &each);)
    read_state (&self, each.item);
  for (int from_any = TRUE; from_any >= FALSE; from_any--)
    for (FmtionItems each = fmtion_items (reader, item, "transitions"); fmtion_next (reader, &each);)
      read_transition (&self, each.item, from_any);
  if (machines->len > MOST_LAYERS)
    fmtion_refuse (reader, _ ("A scene’s state machines can have at most %d layers"), MOST_LAYERS);
  if (self.machine->entry >= 0)
    return;
  fmtion_warn (reader, _ ("The layer “%.80s” of a state machine has no entry, and is skipped"),
               fmtion_name (reader, item, ""));
  g_array_set_size (machines, machines->len - 1);
}

/* taken has the index of each skeleton that something plays on. */
static void
read_machine (FmtionReader *reader, const AnimLiteral *fields, GHashTable *taken)
{
  g_autoptr (GHashTable) inputs = g_hash_table_new (g_str_hash, g_str_equal);
  int skeleton = fmtion_find_skeleton (reader, fields);

  for (FmtionItems each = fmtion_items (reader, fields, "parameters"); fmtion_next (reader, &each);)
    {
      const char *id = fmtion_text (reader, each.item, "id", fmtion_name (reader, each.item, "parameter"));

      g_hash_table_insert (inputs, (gpointer) id,
                           GINT_TO_POINTER (fmtion_add_parameter (reader, id, each.item, "defaultValue") + 1));
    }
  for (FmtionItems each = fmtion_items (reader, fields, "layers"); fmtion_next (reader, &each);)
    read_layer (reader, inputs, each.item);
  for (int i = -1; i < (int) reader->skeletons->len; i++)
    if (skeleton < 0 || i < 0 || i == skeleton)
      g_hash_table_add (taken, GINT_TO_POINTER (i));
}

void
fmtion_read_machines (FmtionReader *reader)
{
  const AnimLiteral *scene = reader->file->scene;
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);

  for (FmtionItems each = fmtion_items (reader, scene, "stateMachines"); fmtion_next (reader, &each);)
    read_machine (reader, each.item, taken);
  for (FmtionItems each = fmtion_items (reader, anim_literal_get (scene, "graph"), "nodes");
       fmtion_next (reader, &each);)
    if (fmtion_get_node_params (each.item, "stateMachine"))
      read_machine (reader, fmtion_get_node_params (each.item, "stateMachine"), taken);
  for (int i = 0; i < (int) reader->file->clips->len; i++)
    {
      const FmtionClip *clip = reader->file->clips->pdata[i];

      if (!clip->fields || g_hash_table_add (taken, GINT_TO_POINTER (clip->skeleton)))
        g_array_append_val (reader->scene->playing, i);
    }
  if (reader->scene->machines->len > 0)
    reader->scene->runs_machines = fmtion_add_input (
        reader, (FmtionInput){ { "run-machines", N_ ("Run State Machines"), ANIM_PARAM_SWITCH, 0, 1, 0, 0, 1 },
                               { { TRUE } } });
}
