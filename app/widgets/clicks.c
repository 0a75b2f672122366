#include "widgets/clicks.h"

void
pb_clicks_add_press (PbClicks *clicks, GtkWidget *widget, guint32 when, AnimPoint where)
{
  int longest = 0;
  int farthest = 0;

  g_object_get (gtk_widget_get_settings (widget), "gtk-double-click-time", &longest,
                "gtk-double-click-distance", &farthest, NULL);
  *clicks = (PbClicks){ when, where,
                        !clicks->doubled && when - clicks->when <= (guint32) longest
                            && hypot (where.x - clicks->where.x, where.y - clicks->where.y) < farthest };
}
