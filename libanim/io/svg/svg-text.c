/* Text. Each run of letters in one style and place becomes a shape. */
#include "base/error.h"
#include "io/svg/svg-reader.h"

#include <glib/gi18n-lib.h>
#include <pango/pango.h>

enum
{
  X,
  Y,
  DX,
  DY,
  N_PLACINGS
};

typedef struct
{
  gunichar character;
  const SvgStyle *style;
  double placing[N_PLACINGS]; /* NAN where none is given */
} Letter;

typedef struct
{
  SvgReader *reader;
  GArray *letters;
  GPtrArray *styles;
  AnimLayerDraft *group;
  AnimPoint pen;
} Text;

static Letter *
get_letter (const Text *text, guint index)
{
  return &g_array_index (text->letters, Letter, index);
}

static gboolean
keeps_spaces (const SvgStyle *style)
{
  return svg_is_among (style->of[SVG_WHITE_SPACE], "pre pre-wrap break-spaces");
}

static void
add_letters (Text *text, const char *content, const SvgStyle *style)
{
  for (; *content && svg_spend (text->reader, 1); content = g_utf8_next_char (content))
    {
      Letter letter = { g_ascii_isspace (*content) ? ' ' : g_utf8_get_char (content),
                        style,
                        { NAN, NAN, NAN, NAN } };
      guint count = text->letters->len;

      if (letter.character != ' ' || keeps_spaces (style)
          || (count > 0 && get_letter (text, count - 1)->character != ' '))
        g_array_append_val (text->letters, letter);
      if (count > ANIM_MAX_LETTERS)
        anim_fail (&text->reader->error, ANIM_ERROR_LIMIT, _ ("A text can have at most %d letters"),
                   ANIM_MAX_LETTERS);
    }
}

/* What an inner element has given a letter stays. */
static void
place_letters (Text *text, const xmlNode *node, const SvgStyle *style, guint first)
{
  static const char *const attributes[N_PLACINGS] = { "x", "y", "dx", "dy" };

  for (int p = 0; p < N_PLACINGS; p++)
    {
      g_autoptr (GArray) list =
          svg_list_lengths (text->reader, style, anim_xml_text (node, attributes[p], NULL), p % 2);

      for (guint i = 0; i < list->len && first + i < text->letters->len; i++)
        if (isnan (get_letter (text, first + i)->placing[p]))
          get_letter (text, first + i)->placing[p] = g_array_index (list, double, i);
    }
}

static void
collect (Text *text, const xmlNode *node, const SvgStyle *style)
{
  guint first = text->letters->len;

  for (const xmlNode *child = node->children; child && svg_spend (text->reader, 1); child = child->next)
    {
      const char *name = (const char *) child->name;

      if (child->type == XML_TEXT_NODE || child->type == XML_CDATA_SECTION_NODE)
        add_letters (text, (const char *) child->content, style);
      if (!svg_is_element (child) || svg_is_among (name, "title desc metadata"))
        continue;
      if (g_str_equal (name, "textPath"))
        svg_note (text->reader, _ ("Text on a path is set in a straight line"));
      else if (!svg_is_among (name, "tspan a"))
        svg_note (text->reader, _ ("<%s> is not supported, and was left out"), name);

      SvgStyle inner = svg_style_of (text->reader, child, style);

      if (inner.of[SVG_OPACITY] && svg_fraction (text->reader, inner.of[SVG_OPACITY], 1) < 1)
        svg_note (text->reader, _ ("“%s” is not supported, so what has it is drawn without"), "tspan opacity");
      g_ptr_array_add (text->styles, g_memdup2 (&inner, sizeof inner));
      if (svg_is_among (inner.of[SVG_DISPLAY], "none"))
        svg_note (text->reader, _ ("Hidden parts were left out"));
      else
        collect (text, child, text->styles->pdata[text->styles->len - 1]);
    }
  place_letters (text, node, style, first);
}

static char *
dup_font (SvgReader *reader, const SvgStyle *style)
{
  g_autoptr (PangoFontDescription) font = pango_font_description_new ();
  g_autoptr (GString) family = g_string_new (style->of[SVG_FONT_FAMILY] ? style->of[SVG_FONT_FAMILY] : "Sans");
  const char *weight = style->of[SVG_FONT_WEIGHT];
  PangoStretch stretch = PANGO_STRETCH_NORMAL;

  g_string_replace (family, "'", "", 0);
  g_string_replace (family, "\"", "", 0);
  g_string_replace (family, ", ", ",", 0);
  pango_font_description_set_family (font, family->str);
  pango_font_description_set_style (font,
                                    svg_keyword (reader, style->of[SVG_FONT_STYLE], "normal oblique italic"));
  pango_font_description_set_variant (font,
                                      svg_keyword (reader, style->of[SVG_FONT_VARIANT], "normal small-caps"));
  if (style->of[SVG_FONT_STRETCH] && !pango_parse_stretch (style->of[SVG_FONT_STRETCH], &stretch, FALSE))
    svg_note_value (reader, style->of[SVG_FONT_STRETCH]);
  pango_font_description_set_stretch (font, stretch);
  if (svg_is_among (weight, "bold bolder lighter"))
    pango_font_description_set_weight (font, *weight == 'b' ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_LIGHT);
  else
    pango_font_description_set_weight (
        font, (int) fmin (fmax (svg_length (reader, style, weight, 0, 400), 100), 1000));
  return pango_font_description_to_string (font);
}

/* How far below the given place the baseline is, in ems. These are the usual proportions, not the font's. */
static double
find_drop (SvgReader *reader, const SvgStyle *style)
{
  static const double drops[] = { 0, 0, 0.27, 0.35, 0.75, 0.9, -0.22 };
  double drop = drops[svg_keyword (reader, style->of[SVG_BASELINE],
                                   "auto alphabetic middle central hanging text-before-edge text-after-edge")];

  if (drop != 0)
    svg_note (reader, _ ("Text that is not placed by its baseline may be slightly higher or lower"));
  return drop;
}

static void
check_font (SvgReader *reader, const AnimLettering *lettering)
{
  if (g_hash_table_add (reader->fonts, g_strdup (lettering->font)) && !anim_lettering_has_font (lettering))
    svg_note (reader, _ ("The font “%.80s” is not installed, so another stands in"), lettering->font);
  if (!anim_lettering_has_letters (lettering))
    svg_note (reader, _ ("No font has outlines for all of “%.60s”"), lettering->text);
}

/* Moves the pen past it. */
static void
add_run (Text *text, guint first, guint end, AnimAlign align)
{
  SvgReader *reader = text->reader;
  const SvgStyle *style = get_letter (text, first)->style;
  g_autoptr (GString) letters = g_string_new (NULL);
  g_autofree char *font = dup_font (reader, style);
  double advance = 0;

  for (guint i = first; i < end; i++)
    g_string_append_unichar (letters, get_letter (text, i)->character);

  AnimLettering lettering = { letters->str, font, align,
                              svg_length (reader, style, style->of[SVG_LETTER_SPACING], SVG_ACROSS, 0)
                                  / fmax (style->em, 1e-3) };
  g_autoptr (GArray) outline = anim_lettering_set (&lettering, &advance);
  AnimPoint origin = { text->pen.x, text->pen.y + find_drop (reader, style) * style->em };

  text->pen.x += advance * style->em * (1 - align / 2.0);
  check_font (reader, &lettering);
  if (svg_is_among (style->of[SVG_VISIBILITY], "hidden collapse"))
    svg_note (reader, _ ("Hidden parts were left out"));
  else if (outline->len > 0 && svg_spend (reader, outline->len))
    {
      AnimLayerDraft *shape = svg_new_shape (reader, &anim_kind_text);

      anim_shape_draft_set_lettering (shape, &lettering, NULL);
      anim_layer_draft_set_number (shape, ANIM_SHAPE_SIZE, style->em);
      anim_shape_draft_set_point (shape, ANIM_SHAPE_POSITION, origin);
      svg_paint_shape (reader, shape, style, origin);
      anim_layer_draft_take_child (text->group, -1, shape);
    }
}

static gboolean
is_placed (const Letter *letter, int first)
{
  return !isnan (letter->placing[first]) || !isnan (letter->placing[first + 1]);
}

/* A chunk starts at an absolute place, and is anchored as a whole. */
static void
add_chunk (Text *text, guint first, guint end)
{
  const Letter *lead = get_letter (text, first);
  AnimAlign align = svg_keyword (text->reader, lead->style->of[SVG_TEXT_ANCHOR], "start middle end");
  int first_shape = anim_layer_count_children (text->group);

  text->pen = (AnimPoint){ isnan (lead->placing[X]) ? text->pen.x : lead->placing[X],
                           isnan (lead->placing[Y]) ? text->pen.y : lead->placing[Y] };

  double left = text->pen.x;

  for (guint start = first, next = first + 1; start < end && !text->reader->error; start = next++)
    {
      const Letter *letter = get_letter (text, start);

      while (next < end && get_letter (text, next)->style == letter->style
             && !is_placed (get_letter (text, next), DX))
        next++;
      text->pen.x += isnan (letter->placing[DX]) ? 0 : letter->placing[DX];
      text->pen.y += isnan (letter->placing[DY]) ? 0 : letter->placing[DY];
      add_run (text, start, next, start == first && next == end ? align : ANIM_ALIGN_LEFT);
      if (start == first && next == end)
        return;
    }
  for (int i = first_shape; i < anim_layer_count_children (text->group); i++)
    svg_transform_shape (text->reader, text->group->children->pdata[i],
                         anim_affine_move ((left - text->pen.x) * align / 2, 0));
}

AnimLayerDraft *
svg_read_text (SvgReader *reader, const xmlNode *node, const SvgStyle *style)
{
  g_autoptr (GArray) letters = g_array_new (FALSE, FALSE, sizeof (Letter));
  g_autoptr (GPtrArray) styles = g_ptr_array_new_with_free_func (g_free);
  Text text = { reader, letters, styles, svg_new_shape (reader, &anim_kind_shape_group) };

  collect (&text, node, style);

  const Letter *last = letters->len > 0 ? get_letter (&text, letters->len - 1) : NULL;

  if (last && last->character == ' ' && !keeps_spaces (last->style))
    g_array_set_size (letters, letters->len - 1);
  for (guint start = 0, next = 1; start < letters->len; start = next++)
    {
      while (next < letters->len && !is_placed (get_letter (&text, next), X))
        next++;
      add_chunk (&text, start, next);
    }
  for (int i = 0; i < anim_layer_count_children (text.group); i++)
    svg_transform_shape (reader, text.group->children->pdata[i], ANIM_NO_AFFINE);
  if (anim_layer_count_children (text.group) > 1 && style->of[SVG_FILL]
      && g_str_has_prefix (style->of[SVG_FILL], "url("))
    svg_note (reader, _ ("A gradient on text may start again in each line and style"));
  return text.group;
}
