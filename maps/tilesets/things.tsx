<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="things" tilewidth="28" tileheight="30" tilecount="19" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" type="hero">
  <image source="things/hero.png" width="22" height="20"/>
 </tile>
 <tile id="1" type="key">
  <image source="things/key.png" width="16" height="16"/>
 </tile>
 <tile id="2" type="door">
  <image source="things/door.png" width="28" height="30"/>
 </tile>
 <tile id="3" type="princess">
  <image source="things/princess.png" width="16" height="20"/>
 </tile>
 <tile id="4" type="gem">
  <image source="things/gem.png" width="16" height="16"/>
 </tile>
 <tile id="5" type="life">
  <image source="things/life.png" width="16" height="16"/>
 </tile>
 <tile id="6" type="shield">
  <image source="things/shield.png" width="16" height="16"/>
 </tile>
 <tile id="7" type="checkpoint">
  <image source="things/checkpoint.png" width="20" height="28"/>
 </tile>
 <tile id="8" type="sign">
  <image source="things/sign.png" width="16" height="16"/>
 </tile>
 <tile id="9" type="spring">
  <image source="things/spring.png" width="16" height="16"/>
 </tile>
 <tile id="10" type="bubble">
  <image source="things/bubble.png" width="18" height="18"/>
 </tile>
 <tile id="17" type="lamp">
  <image source="things/lamp.png" width="16" height="22"/>
 </tile>
 <tile id="20" type="gravity">
  <image source="things/gravity.png" width="16" height="16"/>
 </tile>
 <tile id="21" type="gravity">
  <properties>
   <property name="direction" propertytype="gravity.direction" value="down"/>
  </properties>
  <image source="things/gravity-down.png" width="16" height="16"/>
 </tile>
 <tile id="22" type="gravity">
  <properties>
   <property name="direction" propertytype="gravity.direction" value="left"/>
  </properties>
  <image source="things/gravity-left.png" width="16" height="16"/>
 </tile>
 <tile id="23" type="gravity">
  <properties>
   <property name="direction" propertytype="gravity.direction" value="right"/>
  </properties>
  <image source="things/gravity-right.png" width="16" height="16"/>
 </tile>
 <tile id="24" type="gravity">
  <properties>
   <property name="direction" propertytype="gravity.direction" value="none"/>
  </properties>
  <image source="things/gravity-none.png" width="16" height="16"/>
 </tile>
 <tile id="31" type="mummy">
  <image source="things/mummy.png" width="26" height="16"/>
 </tile>
 <tile id="43" type="spike">
  <image source="things/spike.png" width="16" height="16"/>
 </tile>
</tileset>
