; When to push a block so that it meets a moving flame. Lengths are in pixels and times in ticks.
;
; The block slides along the first axis from 0 to the end of its lane. The flame keeps its course only until it
; next has a choice, so the two have to meet before then.
(define (domain iceblox-kick)
  (:requirements :fluents :time :negative-preconditions)
  (:predicates (pushed) (sliding) (quenched))
  (:functions
    (clock) (earliest-push) (course-known-until)
    (block) (block-speed) (lane-length) (reach)
    (flame-along) (flame-across) (flame-speed-along) (flame-speed-across))

  (:action push
    :parameters ()
    :precondition (and (not (pushed)) (>= (clock) (earliest-push)))
    :effect (and (pushed) (sliding)))

  (:process flame-moves
    :parameters ()
    :precondition (and (not (quenched)) (< (clock) (course-known-until)))
    :effect (and
      (increase (clock) (* #t 1))
      (increase (flame-along) (* #t (flame-speed-along)))
      (increase (flame-across) (* #t (flame-speed-across)))))

  (:process block-slides
    :parameters ()
    :precondition (sliding)
    :effect (increase (block) (* #t (block-speed))))

  (:event collide
    :parameters ()
    :precondition (and
      (sliding) (not (quenched)) (< (clock) (course-known-until))
      (<= (- (block) (flame-along)) (reach)) (<= (- (flame-along) (block)) (reach))
      (<= (flame-across) (reach)) (>= (flame-across) (- (reach))))
    :effect (quenched))

  (:event block-stops
    :parameters ()
    :precondition (and (sliding) (>= (block) (lane-length)))
    :effect (not (sliding))))
