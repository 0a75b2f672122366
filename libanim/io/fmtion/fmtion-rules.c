/* Reads constraints, IK and physics. Their targets and weights become inputs, so that they can be keyed. */
#include "io/fmtion/fmtion-private.h"
#include "vector/arc-length.h"
#include "vector/path-data.h"

#include <glib/gi18n-lib.h>

#define MOST_RULES 1000

/* Lends one with no bones yet. */
static AnimRule *
add_rule (FmtionReader *reader, AnimRule rule)
{
  GArray *rules = reader->scene->rules;

  rule.bones = g_array_new (FALSE, FALSE, sizeof (int));
  if (rules->len >= MOST_RULES)
    fmtion_refuse (reader, _ ("A scene can have at most %d constraints, IK chains and springs"), MOST_RULES);
  g_array_append_val (rules, rule);
  return &g_array_index (rules, AnimRule, rules->len - 1);
}

/* member is of table, and is NULL for a point. */
static int
add_input (FmtionReader *reader, const AnimLiteral *owner, const AnimLiteral *table, const char *member,
           const char *title)
{
  const char *stem = fmtion_text (reader, owner, "id", fmtion_name (reader, owner, "constraint"));
  g_autofree char *name = g_strjoin ("/", stem, member ? member : "target", NULL);
  g_autofree char *shown = member ? g_strdup_printf (_ ("%s: %s"), fmtion_name (reader, owner, stem), title)
                                  : g_strdup (fmtion_name (reader, owner, stem));
  FmtionInput input = { { name, shown, ANIM_PARAM_NUMBER, 0, 1, 0, 0, 1 }, .table = table, .member = member };

  if (member)
    input.value.v[0] = fmtion_number (reader, table, member, g_str_equal (member, "weight"));
  else
    {
      input.spec =
          (AnimParamSpec){ name, shown, ANIM_PARAM_NUMBER, 0, 2, 0, -ANIM_MAX_COORDINATE, ANIM_MAX_COORDINATE };
      input.value =
          (AnimValue){ { fmtion_number (reader, table, "x", 0), fmtion_number (reader, table, "y", 0) } };
    }
  return fmtion_add_input (reader, input);
}

static int
find_root (FmtionReader *reader, const AnimNode *node)
{
  while (node->parent >= 0)
    node = anim_rig_get_node (reader->rig, node->parent);
  return node->index;
}

static gboolean
read_aim (FmtionReader *reader, const AnimLiteral *item, const AnimLiteral *config, AnimRule *rule)
{
  const AnimLiteral *target = anim_literal_get (config, "target");

  if (!anim_literal_get (target, "x")
      || !g_str_equal (fmtion_text (reader, config, "targetType", "position"), "position"))
    return FALSE;
  rule->target = add_input (reader, item, target, NULL, NULL);
  rule->offset = fmtion_number (reader, config, "offset", 0);
  rule->damping = fmin (fmax (fmtion_number (reader, config, "damping", 0), 0), 1);
  return TRUE;
}

static gboolean
read_path (FmtionReader *reader, const AnimLiteral *item, const AnimLiteral *config, AnimRule *rule)
{
  g_autoptr (GArray) path = anim_spline_new ();

  if (!anim_spline_parse (path, fmtion_text (reader, config, "pathData", ""), NULL) || path->len == 0)
    return FALSE;
  rule->target = add_input (reader, item, config, "position", _ ("Position"));
  rule->path_length = anim_spline_get_length (path);
  rule->path = g_steal_pointer (&path);
  rule->moves[0] = fmtion_switch (reader, config, "translateX", TRUE);
  rule->moves[1] = fmtion_switch (reader, config, "translateY", TRUE);
  rule->turns = fmtion_switch (reader, config, "rotate", FALSE);
  return TRUE;
}

static void
read_constraint (FmtionReader *reader, const AnimLiteral *item)
{
  const AnimLiteral *config = anim_literal_get (item, "config");
  int type = fmtion_choice (reader, item, "type", (const char *[]){ "aim", "path", NULL }, -1);
  const AnimNode *bone =
      type < 0 ? NULL : fmtion_find_bone (reader, -1, fmtion_text (reader, config, "boneName", ""));
  AnimRule rule = { type == 0 ? ANIM_RULE_AIM : ANIM_RULE_PATH, .frame = bone ? find_root (reader, bone) : 0 };

  if (!bone || !(type == 0 ? read_aim : read_path) (reader, item, config, &rule))
    {
      fmtion_warn (reader, _ ("The constraint “%.80s” is skipped"), fmtion_name (reader, item, ""));
      return;
    }
  fmtion_report_others (
      reader, config,
      " boneName targetType target offset damping pathData position translateX translateY rotate ");
  rule.weight = add_input (reader, item, item, "weight", _ ("Weight"));
  g_array_append_val (add_rule (reader, rule)->bones, bone->index);
}

static void
read_reach (FmtionReader *reader, const AnimLiteral *chain, const AnimLiteral *target)
{
  int skeleton = fmtion_find_skeleton (reader, chain);
  const AnimNode *start = fmtion_find_bone (reader, skeleton, fmtion_text (reader, chain, "startBoneName", ""));
  const AnimNode *bone = fmtion_find_bone (reader, skeleton, fmtion_text (reader, chain, "endBoneName", ""));
  g_autoptr (GArray) bones = g_array_new (FALSE, FALSE, sizeof (int));

  for (; start && bone && bone != start && bone->parent >= 0 && bones->len <= ANIM_MAX_CHAIN;
       bone = anim_rig_get_node (reader->rig, bone->parent))
    g_array_prepend_val (bones, bone->index);
  if (!start || bone != start || bones->len >= ANIM_MAX_CHAIN)
    {
      fmtion_warn (reader,
                   _ ("The IK chain “%.80s” is skipped, since its end is not within %d bones below its start"),
                   fmtion_name (reader, chain, ""), ANIM_MAX_CHAIN);
      return;
    }

  double iterations = fmtion_number (reader, chain, "iterations", 10);
  AnimRule rule = { ANIM_RULE_IK, .iterations = (int) fmin (fmax (iterations, 1), ANIM_MAX_ITERATIONS),
                    .tolerance = fmtion_number (reader, chain, "tolerance", 0.5),
                    .bend = fmtion_number (reader, chain, "bendDirection", 0) };

  rule.target = add_input (reader, target, target, NULL, NULL);
  rule.weight = add_input (reader, target, target, "weight", _ ("Weight"));
  g_array_prepend_val (bones, start->index);
  g_array_append_vals (add_rule (reader, rule)->bones, bones->data, bones->len);
}

static void
read_chains (FmtionReader *reader)
{
  const AnimLiteral *scene = reader->file->scene;
  g_autoptr (GHashTable) targets = g_hash_table_new (g_str_hash, g_str_equal);

  for (FmtionItems each = fmtion_items (reader, scene, "ikTargets"); fmtion_next (reader, &each);)
    if (!g_hash_table_insert (targets, (gpointer) fmtion_text (reader, each.item, "chainId", ""),
                              (gpointer) each.item))
      fmtion_warn (reader, _ ("An IK chain with several targets reaches for the last"));
  for (FmtionItems each = fmtion_items (reader, scene, "ikChains"); fmtion_next (reader, &each);)
    {
      gpointer target = NULL;

      if (g_hash_table_steal_extended (targets, fmtion_text (reader, each.item, "id", ""), NULL, &target))
        read_reach (reader, each.item, target);
      else
        fmtion_warn (reader, _ ("The IK chain “%.80s” has no target"), fmtion_name (reader, each.item, ""));
    }
  if (g_hash_table_size (targets) > 0)
    fmtion_warn (reader, _ ("An IK target without a chain is skipped"));
}

/* What is left out is as in the vendor's examples, but for gravity. */
static void
read_physics (FmtionReader *reader, const AnimLiteral *item, AnimRuleType type, double stiffness)
{
  const AnimLiteral *names = anim_literal_get (item, "boneNames");
  const AnimLiteral *gravity = anim_literal_get (item, "gravity");
  int skeleton = fmtion_find_skeleton (reader, item);
  guint count = type == ANIM_RULE_CHAIN ? anim_literal_count (names) : 1;
  AnimRule *rule = add_rule (
      reader, (AnimRule){ type, .stiffness = fmax (fmtion_number (reader, item, "stiffness", stiffness), 0),
                          .damping = fmax (fmtion_number (reader, item, "damping", stiffness / 10), 0),
                          .mass = fmax (fmtion_number (reader, item, "mass", 1), 1e-6),
                          .reach = fmax (fmtion_number (reader, item, "maxDistance", 20), 0),
                          .gravity = { fmtion_number (reader, gravity, "x", 0),
                                       fmtion_number (reader, gravity, "y", 0) } });

  if (count > ANIM_MAX_CHAIN)
    fmtion_refuse (reader, _ ("A chain can have at most %d bones"), ANIM_MAX_CHAIN);
  for (guint i = 0; i < count && !reader->error; i++)
    {
      const AnimLiteral *name =
          type == ANIM_RULE_CHAIN ? anim_literal_at (names, i) : anim_literal_get (item, "boneName");
      const AnimNode *bone = fmtion_find_bone (reader, skeleton, fmtion_as_text (reader, name, ""));

      if (bone)
        g_array_append_val (rule->bones, bone->index);
    }
  if (rule->bones->len == 0)
    g_array_set_size (reader->scene->rules, reader->scene->rules->len - 1);
}

void
fmtion_read_rules (FmtionReader *reader)
{
  static const struct
  {
    const char *name;
    AnimRuleType type;
    double stiffness;
  } physics[] = { { "springBones", ANIM_RULE_SPRING, 100 },
                  { "jiggleBones", ANIM_RULE_JIGGLE, 50 },
                  { "boneChains", ANIM_RULE_CHAIN, 80 } };
  const AnimLiteral *procedural = anim_literal_get (reader->file->scene, "procedural");

  for (FmtionItems each = fmtion_items (reader, reader->file->scene, "constraints");
       fmtion_next (reader, &each);)
    if (fmtion_switch (reader, each.item, "enabled", TRUE))
      read_constraint (reader, each.item);
  read_chains (reader);

  guint before = reader->scene->rules->len;

  fmtion_report_others (reader, procedural, " springBones jiggleBones boneChains ");
  for (gsize i = 0; i < G_N_ELEMENTS (physics); i++)
    for (FmtionItems each = fmtion_items (reader, procedural, physics[i].name); fmtion_next (reader, &each);)
      if (fmtion_switch (reader, each.item, "enabled", TRUE))
        read_physics (reader, each.item, physics[i].type, physics[i].stiffness);
  if (reader->scene->rules->len > before)
    reader->scene->runs_physics = fmtion_add_input (
        reader,
        (FmtionInput){ { "run-physics", N_ ("Run Physics"), ANIM_PARAM_SWITCH, 0, 1, 0, 0, 1 }, { { TRUE } } });
}
