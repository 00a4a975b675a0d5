#pragma once

/* GTK 4.8 and libadwaita 1.2 leave some of their own controls without a name for a screen reader,
 * and keep the underscore of a mnemonic in others. After this, each is named as it comes on show.
 */
void norn_name_stock_widgets (void);
