#include "vector/path-data.h"

#include "base/error.h"

#include <glib/gi18n-lib.h>

#define SPACES " \t\r\n\f"

/* Small enough that products of a few stay finite, and that files can hold it. */
#define LARGEST_NUMBER 1e12

static const char *
skip_separator (const char *text)
{
  text += strspn (text, SPACES);
  text += *text == ',';
  return text + strspn (text, SPACES);
}

gboolean
anim_read_number (const char **inout_text, double *out_number)
{
  const char *start = *inout_text + strspn (*inout_text, SPACES);
  const char *digits = start + (*start == '-' || *start == '+');
  char *end = NULL;

  if (!g_ascii_isdigit (digits[*digits == '.']) || (digits[0] == '0' && g_ascii_tolower (digits[1]) == 'x'))
    return FALSE;

  double number = g_ascii_strtod (start, &end);

  if (!(fabs (number) < LARGEST_NUMBER))
    return FALSE;
  *out_number = number;
  *inout_text = skip_separator (end);
  return TRUE;
}

void
anim_append_number (GString *text, double number)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (g_ascii_strtod (g_ascii_formatd (digits, sizeof digits, "%.15g", number), NULL) != number)
    g_ascii_dtostr (digits, sizeof digits, number);
  g_string_append (text, digits);
}

typedef struct
{
  GArray *spline;
  AnimPoint at, start;
  AnimPoint control; /* the last one, which a smooth curve mirrors */
  char last;         /* command, in lower case */
} Pen;

/* As in the SVG specification's notes on converting from endpoints to a centre. */
static void
add_arc (const Pen *pen, const double *v, AnimPoint to)
{
  AnimPoint radius = { fabs (v[0]), fabs (v[1]) };
  double tilt = v[2] * G_PI / 180;

  if (anim_points_coincide (pen->at, to))
    return;
  if (radius.x < 1e-9 || radius.y < 1e-9)
    {
      anim_spline_line_to (pen->spline, to);
      return;
    }

  AnimPoint half = anim_point_turn ((AnimPoint){ (pen->at.x - to.x) / 2, (pen->at.y - to.y) / 2 }, -tilt);
  double growth = fmax (1, hypot (half.x / radius.x, half.y / radius.y));

  /* From here on the ellipse is a unit circle, and the middle of the chord is the origin. */
  radius = (AnimPoint){ radius.x * growth, radius.y * growth };
  half = (AnimPoint){ half.x / radius.x, half.y / radius.y };

  double aside = sqrt (fmax (0, 1 / (half.x * half.x + half.y * half.y) - 1)) * (v[3] == v[4] ? -1 : 1);
  AnimPoint centre = { aside * half.y, -aside * half.x };
  double angle = atan2 (half.y - centre.y, half.x - centre.x);
  double sweep = atan2 (-half.y - centre.y, -half.x - centre.x) - angle;
  cairo_matrix_t back = anim_affine_move ((pen->at.x + to.x) / 2, (pen->at.y + to.y) / 2);

  if ((sweep > 0) != (v[4] != 0))
    sweep -= copysign (2 * G_PI, sweep);
  cairo_matrix_rotate (&back, tilt);
  cairo_matrix_scale (&back, radius.x, radius.y);
  cairo_matrix_translate (&back, centre.x, centre.y);

  int count = (int) fmax (1, ceil (fabs (sweep) / G_PI_2 - 1e-6));
  double step = sweep / count;
  double reach = 4 * tan (step / 4) / 3;

  for (int i = 1; i <= count; i++)
    anim_spline_curve_to (
        pen->spline, anim_affine_map (back, anim_point_turn ((AnimPoint){ 1, reach }, angle + step * (i - 1))),
        anim_affine_map (back, anim_point_turn ((AnimPoint){ 1, -reach }, angle + step * i)),
        i == count ? to : anim_affine_map (back, anim_point_turn ((AnimPoint){ 1, 0 }, angle + step * i)));
}

static AnimPoint
mirror_control (const Pen *pen, const char *after)
{
  return strchr (after, pen->last) ? anim_point_between (pen->control, pen->at, 2) : pen->at;
}

/* The numbers are absolute, and to is where the command ends. */
static void
draw (Pen *pen, char command, const double *v, AnimPoint to)
{
  AnimPoint first = { v[0], v[1] };

  if (command == 'm')
    anim_spline_move_to (pen->spline, pen->start = to);
  else if (command == 'z')
    anim_spline_close (pen->spline);
  else if (command == 'a')
    add_arc (pen, v, to);
  else if (command == 'c' || command == 's')
    {
      AnimPoint out = command == 'c' ? first : mirror_control (pen, "cs");

      pen->control = command == 'c' ? (AnimPoint){ v[2], v[3] } : first;
      anim_spline_curve_to (pen->spline, out, pen->control, to);
    }
  else if (command == 'q' || command == 't')
    {
      pen->control = command == 'q' ? first : mirror_control (pen, "qt");
      anim_spline_curve_to (pen->spline, anim_point_between (pen->at, pen->control, 2.0 / 3),
                            anim_point_between (to, pen->control, 2.0 / 3), to);
    }
  else
    anim_spline_line_to (pen->spline, to);
  pen->at = to;
  pen->last = command;
}

static gboolean
read_flag (const char **inout_text, double *out_flag)
{
  if (**inout_text != '0' && **inout_text != '1')
    return FALSE;
  *out_flag = **inout_text - '0';
  *inout_text = skip_separator (*inout_text + 1);
  return TRUE;
}

static gboolean
follow (Pen *pen, char letter, const char **inout_text)
{
  /* What each command takes: coordinates, other numbers and flags. */
  static const char *const grammar[] = { "mxy",   "lxy",   "hx",  "vy",       "cxyxyxy",
                                         "sxyxy", "qxyxy", "txy", "annnffxy", "z" };
  char command = g_ascii_tolower (letter);
  AnimPoint origin = letter == command ? pen->at : (AnimPoint){ 0 };
  AnimPoint to = command == 'z' ? pen->start : pen->at;
  const char *takes = NULL;
  double v[7] = { 0 };

  for (gsize i = 0; i < G_N_ELEMENTS (grammar); i++)
    if (grammar[i][0] == command)
      takes = grammar[i] + 1;
  if (!takes || (!pen->last && command != 'm'))
    return FALSE;
  for (int i = 0; takes[i]; i++)
    {
      if (!(takes[i] == 'f' ? read_flag : anim_read_number) (inout_text, &v[i]))
        return FALSE;
      if (takes[i] == 'x')
        to.x = v[i] += origin.x;
      else if (takes[i] == 'y')
        to.y = v[i] += origin.y;
    }
  if (!(fabs (to.x) < LARGEST_NUMBER && fabs (to.y) < LARGEST_NUMBER))
    return FALSE;
  draw (pen, command, v, to);
  return TRUE;
}

gboolean
anim_spline_parse (GArray *spline, const char *data, GError **error)
{
  Pen pen = { spline };
  char letter = 0;

  for (const char *text = data + strspn (data, SPACES); *text;)
    {
      const char *start = text;

      if (g_ascii_isalpha (*text))
        {
          letter = *text;
          text += 1 + strspn (text + 1, SPACES);
        }
      else if (pen.last == 'm')
        letter = letter == 'm' ? 'l' : 'L';
      else if (pen.last == 'z')
        letter = 0;
      if (!follow (&pen, letter, &text))
        return anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The path has a mistake at character %d"),
                          (int) (start - data) + 1);
      if (spline->len > ANIM_MAX_KNOTS + 1U) /* closing may yet take one away */
        break;
    }
  return spline->len <= ANIM_MAX_KNOTS
         || anim_fail (error, ANIM_ERROR_LIMIT, _ ("A path can have at most %d points"), ANIM_MAX_KNOTS);
}

static void
append_point (GString *text, char before, AnimPoint point)
{
  g_string_append_c (text, before);
  anim_append_number (text, point.x);
  g_string_append_c (text, ' ');
  anim_append_number (text, point.y);
}

char *
anim_spline_to_string (GArray *spline)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < spline->len; i++)
    {
      const AnimKnot *from = anim_spline_get (spline, i);
      int next = anim_spline_find_next (spline, i);

      if (from->starts)
        append_point (text, 'M', from->at);
      if (next < 0)
        continue;

      const AnimKnot *to = anim_spline_get (spline, (guint) next);

      if (!anim_points_coincide (from->at, from->out) || !anim_points_coincide (to->in, to->at))
        {
          append_point (text, 'C', from->out);
          append_point (text, ' ', to->in);
          append_point (text, ' ', to->at);
        }
      else if (!from->closes || (from != to && anim_points_coincide (from->at, to->at)))
        append_point (text, 'L', to->at);
      if (from->closes)
        g_string_append_c (text, 'Z');
    }
  return g_string_free (text, FALSE);
}
