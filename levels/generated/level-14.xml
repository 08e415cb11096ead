<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdRed" />
<Bird type="BirdRed" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="0.1155" y="-3.2207" rotation="45" scaleX="2.4686" scaleY="1.2343" />
<Platform type="Platform" material="" x="1.4989" y="-3.5" rotation="0" scaleX="3.4505" scaleY="3.4911" />
<Block type="RectTiny" material="wood" x="0.7839" y="-2.1529" rotation="90" />
<Block type="RectTiny" material="wood" x="0.7839" y="-1.7079" rotation="90" />
<Block type="RectTiny" material="wood" x="2.1639" y="-2.1529" rotation="90" />
<Block type="RectTiny" material="wood" x="2.1639" y="-1.7079" rotation="90" />
<Block type="RectMedium" material="wood" x="1.4739" y="-1.3679" rotation="0" />
<Block type="RectSmall" material="stone" x="0.7839" y="-0.8179" rotation="90" />
<Block type="RectSmall" material="stone" x="2.1639" y="-0.8179" rotation="90" />
<Block type="RectMedium" material="stone" x="1.4739" y="-0.2679" rotation="0" />
<Block type="CircleSmall" material="stone" x="0.8734" y="0.0671" rotation="0" />
<Block type="CircleSmall" material="stone" x="2.0834" y="0.0671" rotation="0" />
<Block type="SquareSmall" material="stone" x="3.7638" y="-3.27" rotation="90" />
<Block type="SquareSmall" material="stone" x="3.7638" y="-2.825" rotation="90" />
<Block type="SquareSmall" material="stone" x="3.7638" y="-2.38" rotation="90" />
<Block type="SquareTiny" material="stone" x="3.7638" y="-2.045" rotation="0" />
<Block type="SquareSmall" material="wood" x="7.4469" y="-3.27" rotation="90" />
<Block type="SquareSmall" material="wood" x="7.4469" y="-2.825" rotation="90" />
<Block type="SquareSmall" material="wood" x="7.4469" y="-2.38" rotation="90" />
<Block type="CircleSmall" material="wood" x="7.4514" y="-1.94" rotation="0" />
<Pig type="BasicMedium" material="" x="1.4739" y="-0.8629" rotation="0" />
<Pig type="BasicMedium" material="" x="5.6054" y="-3.105" rotation="0" />
</GameObjects>
</Level>
