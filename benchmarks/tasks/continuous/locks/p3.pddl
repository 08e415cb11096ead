; 3 locks, 9 ships. The tide changes the depth over the bar outside the basin, reach1.
(define (problem locks-3) (:domain locks)
  (:objects lock1 lock2 lock3 - lock
            reach1 reach2 reach3 reach4 - reach
            ship1 ship2 ship3 ship4 ship5 ship6 ship7 ship8 ship9 - ship)
  (:init
    (= (cost) 0) (tidal reach1) (= (tide) 0.008) (at 172 (= (tide) -0.008)) (at 544 (= (tide) 0.008)) (at 916 (= (tide) -0.008))
    (= (surface reach1) 0) (= (depth reach1) 3.8)
    (= (surface reach2) 3) (= (depth reach2) 5)
    (= (surface reach3) 6) (= (depth reach3) 5)
    (= (surface reach4) 12) (= (depth reach4) 5)
    (lower lock1 reach1) (upper lock1 reach2) (open-to lock1 reach2) (level-with lock1 reach2) (fairway-clear lock1) (= (level lock1) 3) (= (culvert lock1) 0.45) (= (room lock1) 150)
    (lower lock2 reach2) (upper lock2 reach3) (open-to lock2 reach3) (level-with lock2 reach3) (fairway-clear lock2) (= (level lock2) 6) (= (culvert lock2) 0.35) (= (room lock2) 150)
    (lower lock3 reach3) (upper lock3 reach4) (open-to lock3 reach4) (level-with lock3 reach4) (fairway-clear lock3) (= (level lock3) 12) (= (culvert lock3) 0.35) (= (room lock3) 150)
    (lying ship1 reach1) (bound-for ship1 reach4) (announced ship1) (in-time ship1) (at 270 (not (in-time ship1))) (= (length ship1) 67) (= (draught ship1) 4.4) (= (hire ship1) 3)
    (lying ship2 reach1) (bound-for ship2 reach4) (at 20 (announced ship2)) (in-time ship2) (at 150 (not (in-time ship2))) (= (length ship2) 67) (= (draught ship2) 3.2) (= (hire ship2) 2)
    (lying ship3 reach1) (bound-for ship3 reach4) (at 50 (announced ship3)) (in-time ship3) (at 210 (not (in-time ship3))) (= (length ship3) 40) (= (draught ship3) 4.2) (= (hire ship3) 2)
    (lying ship4 reach4) (bound-for ship4 reach1) (at 80 (announced ship4)) (in-time ship4) (at 240 (not (in-time ship4))) (= (length ship4) 55) (= (draught ship4) 4.2) (= (hire ship4) 1)
    (lying ship5 reach4) (bound-for ship5 reach1) (at 110 (announced ship5)) (in-time ship5) (at 270 (not (in-time ship5))) (= (length ship5) 55) (= (draught ship5) 4.2) (= (hire ship5) 2)
    (lying ship6 reach4) (bound-for ship6 reach1) (at 140 (announced ship6)) (in-time ship6) (at 360 (not (in-time ship6))) (= (length ship6) 40) (= (draught ship6) 3.2) (= (hire ship6) 1)
    (lying ship7 reach4) (bound-for ship7 reach1) (at 160 (announced ship7)) (in-time ship7) (at 330 (not (in-time ship7))) (= (length ship7) 40) (= (draught ship7) 2.6) (= (hire ship7) 2)
    (lying ship8 reach1) (bound-for ship8 reach4) (at 190 (announced ship8)) (in-time ship8) (at 330 (not (in-time ship8))) (= (length ship8) 55) (= (draught ship8) 3.2) (= (hire ship8) 3)
    (lying ship9 reach1) (bound-for ship9 reach4) (at 220 (announced ship9)) (in-time ship9) (at 390 (not (in-time ship9))) (= (length ship9) 40) (= (draught ship9) 2) (= (hire ship9) 2))
  (:goal (and
    (through ship1) (through ship2) (through ship3) (through ship4) (through ship5) (through ship6) (through ship7) (through ship8) (through ship9)))
  (:metric minimize (cost)))
