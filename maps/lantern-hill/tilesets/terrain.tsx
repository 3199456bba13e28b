<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="terrain" tilewidth="16" tileheight="16" tilecount="12" columns="6">
 <image source="terrain.png" width="96" height="32"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="one_way"/>
 <tile id="2" type="slope"/>
 <tile id="3" type="slope">
  <properties>
   <property name="gravity" value="left"/>
  </properties>
 </tile>
 <tile id="4" type="ladder"/>
 <tile id="5" type="water"/>
 <tile id="6" type="dirt"/>
 <tile id="7" type="one_way">
  <properties>
   <property name="gravity" value="up"/>
  </properties>
 </tile>
 <tile id="8" type="slope">
  <properties>
   <property name="gravity" value="right"/>
  </properties>
 </tile>
 <tile id="9" type="slope">
  <properties>
   <property name="gravity" value="up"/>
  </properties>
 </tile>
 <tile id="10" type="one_way">
  <properties>
   <property name="gravity" value="left"/>
  </properties>
 </tile>
 <tile id="11" type="one_way">
  <properties>
   <property name="gravity" value="right"/>
  </properties>
 </tile>
</tileset>
