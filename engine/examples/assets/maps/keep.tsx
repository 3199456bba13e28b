<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="keep" tilewidth="16" tileheight="16" tilecount="32" columns="4">
 <image source="../sheets/keep.png" width="64" height="128"/>
 <tile id="0" type="solid"/>
 <tile id="4" type="one_way"/>
 <tile id="8" type="water"/>
</tileset>
