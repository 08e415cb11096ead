; The rule-based client. It is told, for each turn:
;   (room-left WEIGHT)  (carrying THING WEIGHT)  (lies THING WEIGHT STEPS)
; and it sets ?*choice* to (ACTION THING). It goes for the lightest thing, and of those for the nearest.

(defglobal ?*choice* = (create$ done 0))

(defrule fetch-the-lightest
  (declare (salience 10))
  (room-left ?room)
  (lies ?thing ?weight&:(<= ?weight ?room) ?steps)
  (not (lies ? ?other ?other-steps&:(or (< ?other ?weight) (and (= ?other ?weight) (< ?other-steps ?steps)))))
  (not (chosen))
  =>
  (assert (chosen))
  (bind ?*choice* (create$ fetch ?thing)))

(defrule swap-one-heavy-thing-for-two-light-ones
  (room-left ?room)
  (carrying ?heavy ?load)
  (lies ?first ?first-weight ?)
  (lies ~?first ?second-weight&:(<= (+ ?first-weight ?second-weight) (+ ?room ?load)) ?)
  (not (chosen))
  =>
  (assert (chosen))
  (bind ?*choice* (create$ put-down ?heavy)))
