<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdWhite" />
<Bird type="BirdRed" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectFat" material="stone" x="-2.2972" y="-3.27" rotation="0" />
<Block type="RectFat" material="stone" x="-1.4072" y="-3.27" rotation="0" />
<Block type="RectFat" material="stone" x="-0.5172" y="-3.27" rotation="0" />
<Block type="RectFat" material="stone" x="0.3728" y="-3.27" rotation="0" />
<Block type="RectFat" material="wood" x="-1.8522" y="-2.825" rotation="0" />
<Block type="RectFat" material="wood" x="-0.9622" y="-2.825" rotation="0" />
<Block type="RectFat" material="wood" x="-0.0722" y="-2.825" rotation="0" />
<Block type="RectFat" material="ice" x="-1.4072" y="-2.38" rotation="0" />
<Block type="RectFat" material="ice" x="-0.5172" y="-2.38" rotation="0" />
<Block type="RectFat" material="wood" x="-0.9622" y="-1.935" rotation="0" />
<Block type="RectFat" material="wood" x="2.3867" y="-3.06" rotation="90" />
<Block type="CircleSmall" material="wood" x="2.3912" y="-2.41" rotation="0" />
<Block type="RectFat" material="stone" x="3.9566" y="-3.06" rotation="90" />
<Block type="CircleSmall" material="stone" x="3.9611" y="-2.41" rotation="0" />
<Pig type="BasicBig" material="" x="-0.9622" y="-1.22" rotation="0" />
<Pig type="BasicBig" material="" x="3.1716" y="-3" rotation="0" />
</GameObjects>
</Level>
