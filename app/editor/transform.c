#include "editor/transform.h"

AnimPoint
pb_transform_get_shift (const PbTransform *transform)
{
  AnimPoint moved = transform->pivot;

  cairo_matrix_transform_point (&transform->matrix, &moved.x, &moved.y);
  return (AnimPoint){ moved.x - transform->pivot.x, moved.y - transform->pivot.y };
}

AnimPoint
pb_transform_get_scale (const PbTransform *transform)
{
  const cairo_matrix_t *m = &transform->matrix;
  double area = m->xx * m->yy - m->xy * m->yx;
  double across = hypot (m->xx, m->yx) * (area < 0 && m->xx < 0 ? -1 : 1);

  return (AnimPoint){ across, area / across };
}

double
pb_transform_get_turn (const PbTransform *transform)
{
  double across = pb_transform_get_scale (transform).x;

  return atan2 (transform->matrix.yx / across, transform->matrix.xx / across);
}

void
pb_transform_turn (PbTransform *transform, double radians)
{
  AnimPoint pivot = transform->pivot;
  cairo_matrix_t turn;

  cairo_matrix_transform_point (&transform->matrix, &pivot.x, &pivot.y);
  cairo_matrix_init_translate (&turn, pivot.x, pivot.y);
  cairo_matrix_rotate (&turn, radians);
  cairo_matrix_translate (&turn, -pivot.x, -pivot.y);
  cairo_matrix_multiply (&transform->matrix, &transform->matrix, &turn);
}

void
pb_transform_reshape (PbTransform *transform, const cairo_matrix_t *change, AnimPoint about)
{
  PbTransform changed = *transform;

  cairo_matrix_translate (&changed.matrix, about.x, about.y);
  cairo_matrix_multiply (&changed.matrix, change, &changed.matrix);
  cairo_matrix_translate (&changed.matrix, -about.x, -about.y);

  AnimPoint scale = pb_transform_get_scale (&changed);

  if (fabs (scale.x) * changed.box.width >= 1 && fabs (scale.y) * changed.box.height >= 1)
    *transform = changed;
}
