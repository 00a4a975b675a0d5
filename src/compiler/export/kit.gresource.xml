<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/dev/norn/kit">
    <file compressed="true">norn.c</file>
    <file compressed="true">norn.h</file>
  </gresource>
</gresources>
