; The domain says what can be done. Ctrl Space completes.
(define (domain my-domain)
  (:requirements :adl :fluents :time :durative-actions)
  (:types job)
  (:predicates (done ?j - job)) ; What is true or false.
  (:functions (cost))           ; What has a number.

  ; The planner chooses each :action and :durative-action.
  ; An :event or a :process happens by itself.
  (:action finish
    :parameters (?j - job)
    :precondition (not (done ?j))
    :effect (and (done ?j) (increase (cost) 1))))
