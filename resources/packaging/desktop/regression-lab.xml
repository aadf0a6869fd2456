<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-regression-lab">
    <comment>Regression Lab project</comment>
    <sub-class-of type="application/zip"/>
    <icon name="regression-lab"/>
    <glob pattern="*.reglab"/>
  </mime-type>
</mime-info>
