/* What a compiled questbook says, as sorted lines such as "Action Walk pre At from ". */
#pragma once

#include "compiler/compilation.h"

GPtrArray *tell_all (const NornProgram *program);
/* Those of `lines` that `others` lack. It borrows them. */
GPtrArray *subtract (const GPtrArray *lines, const GPtrArray *others);
